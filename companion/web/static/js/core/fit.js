// Long words, long names and wide fonts vary too much for a style sheet, so a panel marked
// `data-fit` has its contents made smaller until they fit. It is sized in em, by `--fit`.
// With `data-fit="names"`, a name that is cut short does not fit either.

const SCALES = [1, 0.92, 0.84, 0.76, 0.68];

/** @param {Element} panel */
const overflows = (panel) =>
  panel.scrollHeight > panel.clientHeight + 1 || panel.scrollWidth > panel.clientWidth + 1;

/** @param {HTMLElement} panel */
const isTooFull = (panel) =>
  panel.dataset.fit === "names"
    ? [...panel.querySelectorAll(".who")].some(overflows)
    : overflows(panel);

export function fitPanels() {
  let panels = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-fit]")]);
  for (const scale of SCALES) {
    for (const panel of panels) panel.style.setProperty("--fit", `${scale}`);
    panels = panels.filter(isTooFull);
  }
}

/** Banners lie over the track, but under its caption and clear of the header. */
export function placeBanners() {
  const banners = /** @type {HTMLElement | null} */ (document.querySelector(".messages"));
  const above = document.querySelector(".sky.speaking") ?? document.querySelector("header.top");
  if (banners?.firstChild && above)
    banners.style.top = `${above.getBoundingClientRect().bottom + 4}px`;
}

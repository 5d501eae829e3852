// A double tap is one tap. Whatever lies under a finger just after it has tapped is out of reach,
// since that may be a control that has only just appeared, or now means the next player's move.

const GUARDED = 650; // ms
const REACH = 48; // px; the style sheet's shield is as wide
const CONTROLS = "button, a, label, input[type=checkbox], dialog";

/** @type {{control: Element, x: number, y: number, byKey: boolean, passesOn: boolean} | null} */
let last = null;
let timer = 0;

/** @param {MouseEvent} event @param {Element | null} control */
function isRepeat(event, control) {
  if (!last) return false;
  if (control === last.control && control?.tagName !== "DIALOG") return true;
  const near =
    Math.max(Math.abs(event.clientX - last.x), Math.abs(event.clientY - last.y)) <= REACH;
  return near && !last.byKey && event.detail > 0;
}

function release() {
  last = null;
  document.documentElement.classList.remove("tapped");
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = /** @type {Element} */ (event.target);
  if (last?.passesOn && last.control.contains(target) && target.tagName === "INPUT") {
    last.passesOn = false; // a label hands its click on to its input, once
    return;
  }
  const control = target.closest(CONTROLS);
  if (isRepeat(event, control)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  const inDialog = control?.tagName === "DIALOG" && control !== target;
  const typing = control?.querySelector(":scope > :is(select, [type=number], [type=password])");
  if (!control || inDialog || typing || control.hasAttribute("data-repeats")) return;
  const { clientX: x, clientY: y } = event;
  last = { control, x, y, byKey: event.detail === 0, passesOn: control.tagName === "LABEL" };
  const root = document.documentElement;
  root.style.cssText = `--tap-x: ${x}px; --tap-y: ${y}px`;
  root.classList.toggle("tapped", !last.byKey);
  clearTimeout(timer);
  timer = setTimeout(release, GUARDED);
}

export const guardTaps = () => addEventListener("click", onClick, { capture: true });

// Asks for the host's PIN, above whatever else is open.

import { hideDialog, showDialog } from "./dialog.js";
import { h } from "./dom.js";
import { sentence, t } from "./language.js";

/** @import { Message } from "./api.js" */

/** @type {Promise<boolean> | null} */
let asking = null;

/** @param {(unlocked: boolean) => void} finish @param {Message | null} [refusal] */
function show(finish, refusal) {
  /** @param {Event} event */
  const submit = async (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const body = JSON.stringify({ pin: new FormData(form).get("pin") });
    form.reset();
    const answer = await fetch("/api/unlock", { method: "POST", body }).catch(() => null);
    if (answer?.ok) finish(true);
    else if (asking) show(finish, (await answer?.json())?.message ?? { code: "page.no_answer" });
  };
  const cancel = () => finish(false);
  const field = h("input", { name: "pin", type: "password", inputmode: "numeric" });
  const form = h(
    "form.stack",
    { onsubmit: submit },
    h("h2", { id: "pin-title" }, t("pin.title")),
    h("label.field", t("pin.label"), field),
    refusal && h("p.problem", { role: "alert" }, sentence(refusal)),
    h(
      ".row",
      h("button.primary", t("pin.unlock")),
      h("button", { type: "button", onclick: cancel }, t("page.cancel")),
    ),
    refusal && h("p.faint", t("host.forgotten")),
  );
  showDialog("pin", form, { cancel, sticky: true });
}

/** Resolves to whether this browser is now unlocked. */
export function askForPin() {
  asking ??= new Promise((resolve) =>
    show((unlocked) => {
      asking = null;
      hideDialog("pin");
      resolve(unlocked);
    }),
  );
  return asking;
}

// @ts-nocheck
// Asks for the host's PIN, above whatever else is open.

import { draw, h } from "./dom.js";

let asking = null;

/** Resolves to whether this browser is now unlocked. */
export function askForPin() {
  const dialog = document.getElementById("pin");
  asking ??= new Promise((resolve) => {
    const submit = async (event) => {
      event.preventDefault();
      const pin = event.target.elements.pin.value;
      event.target.reset();
      const answer = await fetch("/api/unlock", { method: "POST", body: JSON.stringify({ pin }) });
      if (answer.ok) dialog.close("unlocked");
      else show((await answer.json()).error);
    };
    const show = (error) =>
      draw(
        dialog,
        h("form.stack", { onsubmit: submit },
          h("h2", { id: "pin-title" }, "That needs the host"),
          h("label.field", "PIN", h("input", { name: "pin", type: "password", inputmode: "numeric" })),
          error && h("p.problem", { role: "alert" }, error),
          h(".row",
            h("button.primary", "Unlock"),
            h("button", { type: "button", onclick: () => dialog.close("") }, "Cancel"))),
      );
    dialog.onclose = () => {
      asking = null;
      resolve(dialog.returnValue === "unlocked");
    };
    show(null);
    dialog.returnValue = "";
    dialog.showModal();
  });
  return asking;
}

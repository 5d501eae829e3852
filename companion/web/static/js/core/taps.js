// A double tap is one tap. Whatever lies under a finger just after it has tapped is out of reach,
// since that may be a control that has only just appeared, or now means the next player's move.

const GUARDED = 650; // ms
const LATE = 250; // ms; an answer that takes longer invites another tap
const REACH = 30; // px each way; a neighbour may be meant
const HARMLESS = "[data-repeats], [data-explain]";
const CONTROLS = "button, a, label, input[type=checkbox], .backdrop";

/**
 * @typedef {object} Tap
 * @property {Element} control
 * @property {[number, number] | null} spot null for a key
 * @property {DOMRect | null} box of its button, for as long as that is on the page
 * @property {boolean} passesOn
 * @property {number} at when the finger made it, however late a busy page has come to it
 */

/** @type {Tap | null} */
let last = null;
let timer = 0;
let boxSentAt = -Infinity;

/** @param {MouseEvent} event @param {Element | null} control */
function isRepeat(event, control) {
  if (!last || event.timeStamp - last.at > GUARDED) return false;
  const same = control === last.control && !control?.matches(".backdrop");
  if (!last.spot || event.detail === 0) return same;
  const [x, y] = last.spot;
  const box = same && control?.getBoundingClientRect();
  if (box && box.left <= x && x <= box.right && box.top <= y && y <= box.bottom) return true;
  return Math.max(Math.abs(event.clientX - x), Math.abs(event.clientY - y)) <= REACH;
}

/** Covers this part of the screen for a moment. @param {DOMRect} area */
function shield({ left, top, width, height }) {
  const root = document.documentElement;
  root.style.cssText = `--tap-x: ${left}px; --tap-y: ${top}px; --tap-w: ${width}px; --tap-h: ${height}px`;
  root.classList.add("tapped");
  clearTimeout(timer);
  timer = setTimeout(() => root.classList.remove("tapped"), GUARDED);
}

/** @param {[number, number]} spot */
const shieldAround = ([x, y], side = 2 * REACH + 2) =>
  shield(new DOMRect(x - side / 2, y - side / 2, side, side));

/** For when a dialog has changed: a late answer may have taken the button from under a finger. */
export function guardWhatWasUncovered() {
  if (!last?.box || last.control.isConnected) return;
  if (performance.now() - last.at > LATE) shield(last.box);
  last.box = null;
}

/** For when this page's change has come through: a tap may be on its way that repeats it. */
export function guardIfLate() {
  if (!last?.spot || performance.now() - last.at <= GUARDED - LATE) return;
  last.at = performance.now();
  if (last.box) shield(last.box);
  else shieldAround(last.spot);
}

/** Moves a dialog that has just opened from under the finger, if there is room. @param {HTMLElement} dialog */
export function clearOfFinger(dialog) {
  dialog.style.top = "";
  if (!last?.spot || performance.now() - last.at > GUARDED) return;
  const [{ top, bottom, left, right }, [x, y]] = [dialog.getBoundingClientRect(), last.spot];
  if (x < left || x > right || y < top - REACH || y > bottom + REACH) return;
  const [up, down] = [y - REACH - bottom, y + REACH - top];
  if (top + up >= 0) dialog.style.top = `${up}px`;
  else if (bottom + down <= innerHeight) dialog.style.top = `${down}px`;
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = /** @type {Element} */ (event.target);
  if (
    last?.passesOn &&
    event.timeStamp - last.at <= GUARDED &&
    last.control.contains(target) &&
    target.tagName === "INPUT"
  ) {
    last.passesOn = false; // a label hands its click on to its input, once
    return;
  }
  const control = target.closest(CONTROLS);
  if (isRepeat(event, control)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  const inDialog = control?.matches(".backdrop") && control !== target;
  const typing = control?.querySelector(":scope > :is(select, [type=number], [type=password])");
  if (!control || inDialog || typing || control.matches(HARMLESS)) return;
  const { clientX: x, clientY: y } = event;
  const passesOn = control.tagName === "LABEL";
  const box =
    event.detail && control.matches(".dialog button") ? control.getBoundingClientRect() : null;
  last = { control, spot: event.detail ? [x, y] : null, box, passesOn, at: event.timeStamp };
  shieldAround([x, y], event.detail ? undefined : 0);
}

/**
 * A key that is held down would click again and again. After a box has been sent with Enter, a
 * second Enter would click whatever had the focus before.
 * @param {KeyboardEvent} event
 */
function onKey(event) {
  const [isEnter, inBox] = [event.key === "Enter", event.target instanceof HTMLInputElement];
  const isSecond = !inBox && event.timeStamp - boxSentAt <= GUARDED;
  if (isEnter && (event.repeat || isSecond)) event.preventDefault();
  else boxSentAt = isEnter && inBox ? event.timeStamp : -Infinity;
}

export function guardTaps() {
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
}

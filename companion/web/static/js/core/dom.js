// @ts-nocheck
// A small virtual DOM. Text only ever becomes text nodes, so a name cannot become markup.
// Elements are kept from one drawing to the next, which keeps focus, taps and transitions.

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = new Set(["value", "checked", "selected"]);

/** h("button.big.primary", {onclick}, "text", child, [more]) */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const first = children[0];
  const given = first?.constructor === Object && !first.isNode ? children.shift() : {};
  const names = [...classes, given.class].filter(Boolean).join(" ");
  return { isNode: true, tag: tag || "div", props: { ...given, class: names || null }, children };
}

// A child without a key is known by its place, so that a null leaves its neighbours alone.
function flatten(children, path = "", into = []) {
  children.forEach((child, index) => {
    if (Array.isArray(child)) flatten(child, `${path}${index}.`, into);
    else if (child != null && child !== false && child !== "") {
      const key = child.props?.key; // marked, or a key of 1 would be taken for a neighbour's place
      into.push([`${path}${key == null ? index : `#${key}`}:${child.tag}`, child]);
    }
  });
  return into;
}

function setProps(element, props) {
  const old = element.drawnProps ?? {};
  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    if (name === "key") continue;
    if (PROPERTIES.has(name)) {
      if (String(element[name]) !== String(value)) element[name] = value ?? "";
    } else if (value === old[name]) continue;
    else if (name.startsWith("on")) element[name] = value && ((event) => void value(event));
    else if (name === "style") element.style.cssText = value ?? "";
    else if (value == null || (value === false && !name.startsWith("aria-"))) {
      element.removeAttribute(name);
    } else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  element.drawnProps = props;
}

function create(child, parent) {
  if (!child.isNode) return document.createTextNode("");
  const drawing = child.tag === "svg" || parent.namespaceURI === SVG;
  return drawing ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

export function draw(parent, ...children) {
  const wanted = new Map(flatten(children));
  const present = new Map([...parent.childNodes].map((node) => [node.drawnKey, node]));
  for (const [key, node] of present) if (!wanted.has(key)) node.remove();
  let index = 0;
  for (const [key, child] of wanted) {
    const node = present.get(key) ?? Object.assign(create(child, parent), { drawnKey: key });
    if (!child.isNode) {
      if (node.data !== String(child)) node.data = child;
    } else if (node.drawnFrom !== child) { // the drawings are made once, and never differ
      draw(node, ...child.children);
      setProps(node, child.props);
      node.drawnFrom = child;
    }
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index]);
    index += 1;
  }
}

let drawEverything = () => {};
export const onRedraw = (callback) => (drawEverything = callback);
export const redraw = () => drawEverything();

/** An event handler that changes something on the page and then redraws it. */
export const changing = (change) => (event) => {
  change(event);
  redraw();
};

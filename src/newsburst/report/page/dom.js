// Every node is made here, from strings that become text or attribute values and never markup.

export const embedded = JSON.parse(document.getElementById("data").textContent);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (name === "style") for (const rule of Object.entries(value)) node.style.setProperty(...rule);
    else node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat(Infinity).filter((child) => child != null && child !== false && child !== ""));
  return node;
}

/** h("p.quiet", {title: "…"}, "text", child): attributes are optional, and empty children are dropped. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  return fill(document.createElement(tag), { class: classes.join(" ") || null, ...attributes }, rest);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A link to another site, or nothing unless it is a web address. */
export function outsideLink(address, ...children) {
  if (!/^https?:\/\//i.test(address ?? "")) return null;
  return h(
    "a.outside",
    { href: address, target: "_blank", rel: "noopener noreferrer" },
    ...children,
    icon("outside"),
  );
}

const ICONS = {
  logo: "M4 16h4l3-10 3 12 2-4h4",
  search: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14zm5 12 5 5",
  theme: "M12 3a9 9 0 1 0 9 9 7 7 0 0 1-9-9z",
  yes: "m5 13 4 4L19 7",
  no: "M6 6l12 12M18 6 6 18",
  back: "m15 5-7 7 7 7",
  forward: "m9 5 7 7-7 7",
  outside: "M8 16 17 7M9 7h8v8",
  pin: "M12 21s7-6.2 7-11a7 7 0 0 0-14 0c0 4.8 7 11 7 11zm0-12.5v3",
};

export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
}

/** Show `children` in `parent`, touching only what differs, so that an update disturbs no reader. */
export function paint(parent, ...children) {
  const focused = document.activeElement?.dataset.key;
  patchChildren(parent, h("div", children));
  showDefaults(parent.querySelectorAll("[name]:not(:focus)"));
  if (focused && document.activeElement?.dataset.key !== focused)
    byKey(focused)?.focus({ preventScroll: true });
}

/** Makes fields show what their view says, whatever was typed or chosen in them. */
function showDefaults(fields) {
  for (const field of fields) {
    const wanted = field.defaultValue ?? field.querySelector("[selected]")?.value ?? "";
    if (field.value !== wanted) field.value = wanted;
  }
}

export function byKey(key) {
  return document.querySelector(`[data-key="${CSS.escape(key)}"]`);
}

function patchChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
  wanted.forEach((child, i) => (old.childNodes[i] ? patch(old.childNodes[i], child) : old.append(child)));
}

function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.open && fresh.nodeName === "DETAILS") fresh.open = true;
  if (old.name ? old.name === fresh.name : old.nodeName === "svg" && fresh.nodeName === "svg")
    patchInPlace(old, fresh);
  else if (old.cloneNode().isEqualNode(fresh.cloneNode())) patchChildren(old, fresh);
  else old.replaceWith(fresh);
}

/** A new field would forget the first letters typed into it, and a new map the finger that drags it. */
function patchInPlace(old, fresh) {
  const typed = old.value;
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  patchChildren(old, fresh);
  if (old === document.activeElement && old.value !== typed) old.value = typed;
}

// Small helpers for building the page. Text is only ever added as text.

export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export function button(label, onclick, properties = {}) {
  return h("button", { type: "button", onclick, ...properties }, label);
}

export function badge(kind, text) {
  return h("span", { class: `dc-badge dc-is-${kind}` }, text);
}

export const problemBox = () => h("div", { class: "dc-box dc-is-error", role: "alert", hidden: true });

export const saveFile = (name, blob) => h("a", { href: URL.createObjectURL(blob), download: name }).click();

// Shows `items` in `parent`. An element is made again only if its item changed, so a tap or a caret in it is not lost.
export function showEach(parent, items, make) {
  const old = parent.shownItems ?? new Map();
  parent.shownItems = new Map(
    items.map((item) => {
      const key = JSON.stringify(item);
      return [key, old.get(key) ?? make(item)];
    }),
  );
  const elements = [...parent.shownItems.values()];
  for (const child of [...parent.children]) if (!elements.includes(child)) child.remove();
  elements.forEach((element, at) => parent.children[at] === element || parent.insertBefore(element, parent.children[at] ?? null));
}

export function setOpen(dialog, open) {
  // A dialog that was off the page for a moment is still open, but no longer on top.
  if (dialog.open && !(open && dialog.matches(":modal"))) dialog.close();
  if (open && !dialog.open && dialog.isConnected) dialog.showModal();
}

export function toast(kind, text) {
  const stack = document.querySelector(".dc-toasts") ?? document.body.appendChild(h("div", { class: "dc-toasts" }));
  const stays = kind === "error" || kind === "review";
  const box = h("div", { class: `dc-box dc-is-${kind}`, role: stays ? "alert" : "status" }, text);
  if (stays) box.append(button("×", () => box.remove(), { "aria-label": "Close this message" }));
  [...stack.children].slice(0, -1).forEach((older) => older.remove());
  stack.append(box);
  setTimeout(() => box.remove(), stays ? 20000 : 5000);
}

// `crypto.randomUUID` needs HTTPS, which a venue's network seldom has.
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

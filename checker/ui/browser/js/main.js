// Gives each component its element. Streamlit may take a component off the page and put it back, so elements are kept.

import { capture } from "./capture.js";
import { h } from "./dom.js";
import "./double_taps.js";
import { filePicker, fileSender, importer, restorer } from "./files.js";
import { form } from "./form.js";
import { link } from "./link.js";
import { statusLine, watch } from "./status.js";
import { table } from "./table.js";
import { tally } from "./tally.js";

const KINDS = { capture, filePicker, fileSender, form, importer, link, restorer, statusLine, table, tally, watch };
const mounted = new Map();

export function mount(component) {
  const { data, parentElement } = component;
  if (!mounted.has(data.key)) {
    const root = h("div", { class: `dc dc-${data.kind}` });
    mounted.set(data.key, { root, update: KINDS[data.kind](root) });
  }
  const { root, update } = mounted.get(data.key);
  if (root.parentNode !== parentElement) {
    parentElement.querySelector(":scope > .dc")?.remove();
    parentElement.append(root);
  }
  update(data, component);
}

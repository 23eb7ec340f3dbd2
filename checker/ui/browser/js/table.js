// A table whose rows can be tapped.

import { badge, button, fill, h, showEach } from "./dom.js";
import { open } from "./link.js";

export function table(root) {
  let data;
  const head = h("tr");
  const body = h("tbody");
  const whole = root.appendChild(h("table", {}, h("thead", {}, head), body));

  function drawRow({ key, cells, heading, struck }) {
    if (heading) return h("tr", {}, h("th", { colspan: data.columns.length }, heading));
    const drawn = cells.map((cell, at) => {
      const content = [cell].flat().map((part) => (part?.kind ? badge(part.kind, part.text) : part));
      // The row takes the tap. The button is there for a keyboard and a screen reader.
      return h("td", { class: at === data.main ? "dc-main" : null }, at === data.main ? button(content) : content);
    });
    return h("tr", { class: `dc-once ${struck ? "dc-struck" : ""}`, onclick: () => open(data.name, key) }, drawn);
  }

  return (newData) => {
    data = newData;
    whole.setAttribute("aria-label", data.label);
    fill(head, data.columns.map((column) => h("th", { scope: "col" }, column)));
    showEach(body, data.rows, drawRow);
  };
}

// The three ways for a player to give a list. Each has an `element`, `show()`, and `list()`, which is null while it is
// empty. `entered()` is the draft, and `enter(change, isTyping)` changes it.

import { button, fill, h, showEach, toast } from "./dom.js";
import { fileChip, keepFile } from "./draft_files.js";
import { CAMERA, FIELDS, fileButton } from "./fields.js";
import { cardFields } from "./hand_in_verdict.js";

const MOST_COPIES = 99;

function paste(about, entered, enter) {
  // Answers belong to the list that they were given for, so they go when it is wiped or pasted over.
  const isAnother = (text) => !text.trim() || wasPastedOver;
  let wasPastedOver = false;
  const field = FIELDS.lines({ label: "Your list, one card a line", placeholder: about.example }, (text) => enter({ text, ...(isAnother(text) ? { pasteEdits: [] } : {}) }, true));
  field.control.addEventListener("beforeinput", ({ target }) => (wasPastedOver = target.selectionEnd - target.selectionStart > target.value.length / 2));
  Object.assign(field.control, { rows: 6, spellcheck: false });
  return { element: field.element, show: () => field.show(entered().text), list: () => (entered().text?.trim() ? { text: entered().text } : null) };
}

function photo(about, entered, enter) {
  const files = () => entered().files ?? [];
  const chips = h("div", { class: "dc-chips" });
  const more = h("div", { class: "dc-buttons dc-wide" });

  async function take(chosen, kept) {
    if (kept().length + chosen.length > about.mostFiles) return toast("error", `A list may have ${about.mostFiles} photos.`);
    const added = [];
    for (const file of chosen) added.push(await keepFile(file, about.limits));
    const pages = [...kept(), ...added.filter(({ origin }) => !kept().some((own) => own.origin === origin))];
    enter({ files: pages, ...(kept().length ? {} : { photoEdits: [] }) });
  }

  const camera = (label, kept) => fileButton(label, { ...CAMERA, "aria-label": label }, (chosen) => take(chosen, kept));
  const chooser = (label, kept) => fileButton(label, { multiple: true, "aria-label": label }, (chosen) => take(chosen, kept));
  const none = () => [];
  const first = [camera("Take a photo", none), chooser("Choose a file", none)];
  const next = [camera("Take it again", none), camera("Add a page", files)];
  const remove = (id) => enter({ files: files().filter((own) => own.id !== id), ...(files().length > 1 ? {} : { photoEdits: [] }) });
  return {
    element: h("div", { class: "dc-stack" }, h("p", {}, "Lay your list flat, and get the whole page in the picture."), more, chips),
    show() {
      const buttons = files().length ? next : first;
      if (more.firstChild !== buttons[0]) fill(more, buttons);
      showEach(chips, files(), ({ id, name }) => fileChip(name, () => remove(id)));
    },
    list: () => (files().length ? { files: files().map(({ id, name }) => ({ id, name })) } : null),
  };
}

function build(about, entered, enter) {
  const rows = () => entered().rows ?? [];
  const isRow = (row, { card, zone }) => row.card === card && row.zone === zone;
  const countOf = (which) => rows().find((row) => isRow(row, which))?.count ?? 0;
  const setCount = (which, count) => enter({ rows: rows().map((row) => (isRow(row, which) ? { ...row, count: Math.min(count, MOST_COPIES) } : row)) }, true);
  const fields = cardFields(about);
  const shown = h("div", { class: "dc-stack" });

  function add() {
    const which = fields.value();
    if (!which.card) return fields.focus();
    if (rows().some((row) => isRow(row, which))) setCount(which, countOf(which) + 1);
    else enter({ rows: [{ ...which, count: 1 }, ...rows()] });
    fields.clear();
  }

  // A row at 0 stays where it is, or the next quick tap would land on another card.
  function drawRow(which) {
    const typed = () => setCount(which, Number(count.value.replace(/\D/g, "")));
    const count = h("input", { inputmode: "numeric", maxlength: 2, "aria-label": `Copies of ${which.card}`, oninput: typed, onfocus: () => count.select(), onblur: show });
    const step = (sign, by, word) => button(sign, () => setCount(which, Math.max(countOf(which) + by, 0)), { "aria-label": `One ${word} ${which.card}` });
    const zone = about.zones.find(([key]) => key === which.zone)?.[1];
    return Object.assign(h("div", { class: "dc-built" }, step("−", -1, "fewer"), count, step("+", 1, "more"), h("span", {}, which.card, zone && h("small", {}, ` · ${zone}`))), { which, count });
  }

  function show() {
    showEach(shown, rows().map(({ card, zone }) => ({ card, zone })), drawRow);
    for (const { which, count } of shown.children) if (count.value || document.activeElement !== count) count.value = countOf(which);
  }

  function list() {
    const counted = rows().filter(({ count }) => count).reverse();
    const lines = (own) => own.map(({ count, card }) => `${count} ${card}`);
    const parts = about.zones.map(([key, name]) => [name, ...lines(counted.filter(({ zone }) => zone === key))]).filter((part) => part.length > 1);
    return counted.length ? { text: (about.zones.length ? parts.flat() : lines(counted)).join("\n") } : null;
  }

  const onclick = (tap) => tap.target.matches("[role=option]") && add();
  const onkeydown = (key) => key.key === "Enter" && key.target.matches("input") && add();
  const search = h("div", { class: "dc-stack", onclick, onkeydown }, fields.elements);
  return { element: h("div", { class: "dc-stack" }, search, button("Add this card", add), shown), show, list };
}

export const WAYS = { paste: ["Paste it", paste], photo: ["Photo", photo], build: ["Build it", build] };

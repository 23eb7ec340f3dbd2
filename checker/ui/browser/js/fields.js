// The controls of a form. Each kind takes its description and a function to call with every change, and gives its
// `element` and `show(value)`.

import { button, fill, h, newId, showEach } from "./dom.js";
import { request } from "./requests.js";

const OFFERED = 6;

function labelled(field, control, ...below) {
  control.id = newId();
  return h("div", { class: "dc-field" }, h("label", { for: control.id }, field.label), control, below);
}

function typedIn(field, change, tag, properties) {
  const control = h(tag, { placeholder: field.placeholder, autocomplete: "off", ...properties });
  control.addEventListener("input", () => change(control.value));
  const show = (value) => {
    if (control.value !== String(value ?? "")) control.value = value ?? "";
  };
  return { element: labelled(field, control), control, show };
}

function select(field, change) {
  const options = field.options.map(([key, label]) => h("option", { value: key }, label));
  const control = h("select", { onchange: () => change(control.value) }, options);
  return { element: labelled(field, control), show: (value) => (control.value = value ?? "") };
}

// Buttons of which one is on, or with `several` any number. A second tap leaves the one on.
function choice(field, change, several = false) {
  let current;
  const tapped = (key) => {
    if (several) change(current.includes(key) ? current.filter((own) => own !== key) : [...current, key]);
    else change(key);
  };
  const role = several ? "checkbox" : "radio";
  const buttons = field.options.map(([key, label]) => button(label, () => tapped(key), { role }));
  const clear = field.optional && button("×", () => change(null), { class: "dc-quiet", "aria-label": "Clear" });
  const group = h("div", { class: "dc-choice", role: several ? "group" : "radiogroup", "aria-label": field.label }, buttons, clear);
  const show = (value) => {
    current = several ? (value ?? []) : [value];
    field.options.forEach(([key], at) => buttons[at].setAttribute("aria-checked", current.includes(key)));
    if (clear) clear.style.visibility = value ? "visible" : "hidden";
  };
  return { element: h("div", { class: "dc-field" }, h("span", {}, field.label), group), show };
}

function check(field, change) {
  const control = h("input", { type: "checkbox", onchange: () => change(control.checked) });
  const element = h("label", { class: "dc-field dc-check" }, control, field.label);
  return { element, show: (value) => (control.checked = Boolean(value)) };
}

// A card's name. What is typed counts as it stands, whether or not a suggestion is tapped.
export function card(field, change) {
  const offers = h("div", { class: "dc-offers" });
  let timer, wanted;
  const stopSuggesting = () => {
    wanted = null;
    fill(offers);
  };
  const suggest = async (text) => {
    const query = new URLSearchParams({ text });
    const { cards = [] } = text.trim() ? await request("GET", `cards/${field.cards}?${query}`) : {};
    if (wanted !== text || control.value !== text) return;
    const take = (name) => {
      stopSuggesting();
      change((control.value = name));
    };
    fill(offers, cards.map((name) => button(name, () => take(name), { role: "option" })));
  };
  const { element, control, show } = typedIn(field, change, "input", { maxlength: 200, autocapitalize: "off", spellcheck: "false" });
  control.addEventListener("input", () => {
    wanted = control.value;
    clearTimeout(timer);
    timer = setTimeout(() => suggest(control.value), 150);
  });
  element.append(offers);
  return { element, control, show, stopSuggesting };
}

const UNACCENTED = { ł: "l", ø: "o", đ: "d", ß: "ss", æ: "ae", ı: "i", œ: "oe", ð: "d", þ: "th", ħ: "h", ŧ: "t", ŋ: "n" };
const searchKey = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "").replace(/[^ -~]/g, (letter) => UNACCENTED[letter] ?? letter);

// One of many options, found by typing. Its value is `{key, typed}`.
export function pickOne(field, change) {
  let [value, options] = [{}, field.options ?? []];
  const control = h("input", { type: "search", role: "combobox", placeholder: field.placeholder, autocomplete: "off" });
  const offers = h("div", { class: "dc-offers", role: "listbox" });
  const fitting = () => {
    const words = searchKey(value.typed ?? "").split(/[\s,]+/).filter(Boolean);
    return words.length ? options.filter(([, label]) => words.every((word) => searchKey(label).includes(word))) : [];
  };
  // Typing that fits only one option chooses it.
  const chosen = () => {
    const found = value.key ? options.filter(([key]) => key === value.key) : fitting();
    return { key: found.length === 1 ? found[0][0] : null, typed: value.typed?.trim() };
  };
  const show = (newValue, newOptions = options) => {
    [value, options] = [newValue ?? {}, newOptions];
    if (control.value !== (value.typed ?? "")) control.value = value.typed ?? "";
    control.classList.toggle("dc-chosen", Boolean(chosen().key));
    const offer = ([key, label]) => button(label, () => change({ key, typed: label }), { role: "option" });
    showEach(offers, value.key ? [] : fitting().slice(0, OFFERED), offer);
  };
  control.addEventListener("input", () => change({ typed: control.value }));
  control.addEventListener("focus", () => value.key && control.select());
  return { element: labelled(field, control, offers), show, chosen };
}

export const CAMERA = { accept: "image/*", capture: "environment" };

export function fileButton(label, properties, take) {
  const input = h("input", { type: "file", ...properties });
  input.addEventListener("change", () => {
    const files = [...input.files];
    input.value = ""; // or the same file could not be chosen again
    if (files.length) take(files);
  });
  return h("label", { class: "dc-file" }, input, label);
}

export const FIELDS = {
  text: (field, change) => typedIn(field, change, "input", { maxlength: 500 }),
  lines: (field, change) => typedIn(field, change, "textarea", { rows: 5 }),
  number: (field, change) => typedIn(field, change, "input", { inputmode: "numeric", maxlength: 6 }),
  date: (field, change) => typedIn(field, change, "input", { type: "date", min: "1999-01-01", max: "2100-01-01" }),
  several: (field, change) => choice(field, change, true),
  shown: () => ({ element: h("div", { class: "dc-shown" }), show() {} }),
  pick: pickOne,
  card,
  check,
  choice,
  select,
};

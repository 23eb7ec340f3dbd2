// A form whose every keystroke is a draft, and whose buttons send exactly what is on the screen.

import { button, fill, h, problemBox, setOpen, showEach } from "./dom.js";
import { changes, draft, forget, keep } from "./drafts.js";
import { FIELDS } from "./fields.js";
import { act, answers, isConnected, isPending, sync, withdraw } from "./link.js";

const TYPING_MILLISECONDS = 500;
const BETWEEN_TAPS_MILLISECONDS = 1000;

// A field is made again only if this changes, since that takes the caret from it and loses the next keys.
const shapeOf = ({ value, placeholder, cards, options, ...field }) => (field.kind === "pick" ? field : { ...field, options });

export function form(root) {
  let data;
  let last = { at: 0 };
  const fields = h("fieldset", { class: "dc-fields" });
  const buttons = h("div", { class: "dc-buttons" });
  const problem = problemBox();
  const offline = h("p", {}, "There is no connection. This is sent as soon as there is one.");
  const inner = h("div", { class: "dc-inner" }, fields, problem, buttons, offline);
  const about = h("div", { class: "dc-about" });
  const dialog = h("dialog", { oncancel: cancel }, about);

  // A menu whose choice is no longer on offer goes back to its default, as it does for the page.
  function values() {
    const entered = draft(data.name) ?? {};
    const holds = ({ name, kind, options }) => name in entered && (kind !== "select" || options.some(([key]) => key === entered[name]));
    return Object.fromEntries(data.fields.map((field) => [field.name, holds(field) ? entered[field.name] : field.value]));
  }

  function cancel() {
    withdraw(data.name);
    forget(data.dialog.name);
    sync();
  }

  function drawField(field) {
    const control = FIELDS[field.kind](field, (value) => {
      last = { at: 0 };
      keep(data.name, { ...draft(data.name), [field.name]: value });
      if (field.live) sync(["text", "number", "date", "lines", "pick"].includes(field.kind) ? TYPING_MILLISECONDS : 0);
    });
    control.element.classList.toggle("dc-narrow", field.narrow);
    return Object.assign(control.element, { field, own: control });
  }

  function submit(verb) {
    if (isPending(data.name) || (last.verb === verb && Date.now() - last.at < BETWEEN_TAPS_MILLISECONDS)) return;
    const onScreen = values();
    for (const { field, own } of fields.children) {
      if (own.chosen) onScreen[field.name] = own.chosen();
      own.stopSuggesting?.();
    }
    last = { verb, at: Date.now() };
    problem.hidden = true;
    act(data.name, verb, onScreen);
    draw();
  }

  function draw() {
    if (!data || !root.isConnected) return;
    const now = values();
    for (const element of fields.children) {
      const { name, when, options, placeholder } = element.field;
      element.own.show(now[name], options);
      element.querySelector("input, textarea")?.setAttribute("placeholder", placeholder);
      element.hidden = Boolean(when) && !when[1].includes(now[when[0]]);
    }
    for (const part of [fields, ...buttons.querySelectorAll(".dc-once")]) part.disabled = isPending(data.name);
    offline.hidden = !isPending(data.name) || isConnected();
    if (data.dialog) setOpen(dialog, draft(data.dialog.name)?.kind === data.dialog.kind);
  }

  fields.addEventListener("keydown", (key) => {
    if (key.key === "Enter" && key.target.matches("input") && data.buttons.length && !data.dialog?.grave) submit(data.buttons[0]);
  });
  changes.addEventListener("change", draw);
  answers.addEventListener("answer", (answer) => {
    if (answer.detail.name !== data?.name) return;
    draw();
    if (!answer.detail.problem || !inner.checkVisibility?.()) return;
    last = { at: 0 };
    fill(problem, answer.detail.problem).hidden = false;
    problem.scrollIntoView({ block: "nearest" });
    answer.preventDefault();
  });
  return (newData) => {
    data = newData;
    showEach(fields, data.fields.map(shapeOf), drawField);
    data.fields.forEach((field, at) => Object.assign(fields.children[at].field, field));
    showEach(buttons, [...data.buttons, ...(data.dialog ? [null] : [])], (verb) => {
      const look = verb !== data.buttons[0] ? "" : data.dialog?.grave ? "dc-grave" : "dc-primary";
      return verb ? button(verb, () => submit(verb), { class: `dc-once ${look}` }) : button("Cancel", cancel);
    });
    if (data.dialog) {
      const { title, picture, texts } = data.dialog;
      fill(about, h("h2", { tabindex: -1, autofocus: true }, title), picture && h("img", { src: picture, alt: "As written" }), texts.map((text) => h("p", {}, text)));
      dialog.setAttribute("aria-label", title);
      if (!dialog.open) problem.hidden = true;
    }
    if (!root.firstChild) root.append(data.dialog ? fill(dialog, about, inner) : inner);
    draw();
  };
}

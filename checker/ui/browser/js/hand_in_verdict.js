// A list's verdict, questions and lines, as of_list in player_answers.py gives them.

import { badge, button, fill, h, plural, problemBox, setOpen } from "./dom.js";
import { FIELDS } from "./fields.js";

const crops = (addresses) => h("div", { class: "dc-crops" }, addresses.map((src) => h("img", { src, alt: "What you wrote" })));
const point = ({ level, text, detail }) => h("div", { class: `dc-box dc-is-${level}` }, h("b", {}, text), detail && h("small", {}, detail));

export function verdictView({ verdict, headline, advice, total, points, questions = [] }, isQuiet = false) {
  const asked = questions.length > 0 && verdict === "review" && `Please answer ${questions.length > 1 ? `these ${questions.length} questions` : "this question"}.`;
  const words = `${plural(total, "card")}. ${asked || advice}`;
  if (isQuiet) return [h("div", { class: `dc-box dc-is-${verdict}` }, h("b", {}, headline), h("small", {}, words)), points.map(point)];
  return [h("div", { class: `dc-banner dc-is-${verdict}`, role: "status" }, h("strong", {}, headline), h("span", {}, words)), points.map(point)];
}

// With `correct`, a tap on a line opens it.
export function linesTable(lines, correct) {
  const rows = lines.map((line, at) => {
    const words = [line.title || "A line", line.level && badge(line.level, line.level === "illegal" ? "problem" : "not sure"), line.isChanged && badge("note", "your answer"), !line.count && badge("note", "not counted")];
    const row = h("tr", { onclick: () => correct && correct(line), class: line.count ? null : "dc-struck" }, h("td", {}, line.count && `${line.count} ×`), h("td", { class: "dc-main" }, correct ? button(words) : words));
    return [line.heading && line.heading !== lines[at - 1]?.heading && h("tr", {}, h("th", { colspan: 2 }, line.heading)), row];
  });
  return h("table", { "aria-label": "Your cards" }, h("tbody", {}, rows));
}

export function questionView({ text, detail, crops: addresses, answers, other }, answer, correct) {
  const buttons = answers.map(({ label, edits }) => button(label, () => answer(edits), { class: "dc-once" }));
  const choices = h("div", { class: "dc-buttons" }, buttons, other && button(other.label, () => correct(other), { class: "dc-once" }));
  return h("div", { class: "dc-question dc-stack", role: "group", "aria-label": text }, h("b", {}, text), crops(addresses), h("p", {}, detail), choices);
}

// The fields that name a card. `value()` gives it as a list would write it, and its part of the deck.
export function cardFields(about, start = {}) {
  const chosen = { card: start.card ?? "", rarity: start.rarity ?? about.rarities[0], zone: start.zone ?? about.mainZone };
  const field = (kind, name, description) => {
    const control = FIELDS[kind](description, (value) => (chosen[name] = value));
    control.show(chosen[name]);
    return control;
  };
  const card = field("card", "card", { label: "Card", placeholder: "Type its name", get cards() { return about.cards; } });
  const rarity = about.rarities.length > 0 && field("select", "rarity", { label: "Rarity", options: about.rarities.map((own) => [own, own]) });
  const zone = about.zones.length > 0 && field("select", "zone", { label: "Part of the deck", options: about.zones });
  return {
    elements: [zone.element, rarity.element, card.element],
    value() {
      const name = chosen.card.trim();
      return { card: name && rarity && !name.includes(" - ") ? `${name} - ${chosen.rarity}` : name, zone: chosen.zone };
    },
    clear() {
      card.show((chosen.card = ""));
      card.stopSuggesting();
    },
    focus: () => card.control.focus(),
  };
}

// Opens the dialog that corrects a line, or with no `line.mark` adds one.
export function correctLine(about, line, answer) {
  let count = String(line.count ?? 1);
  const [counter, card] = [FIELDS.number({ label: "How many" }, (text) => (count = text)), cardFields(about, line)];
  const before = JSON.stringify(card.value());
  const problem = problemBox();
  const close = () => dialog.remove();
  const finish = (edit) => {
    close();
    answer([{ mark: line.mark ?? null, ...edit }]);
  };
  const save = () => {
    const { card: name, zone } = card.value();
    if (!name || !/^[1-9]\d?$/.test(count.trim())) return void (fill(problem, "Please type the card, and a number from 1 to 99.").hidden = false);
    // A new count must not change the card, whose language or print these fields may not show.
    const isSameCard = line.count && JSON.stringify(card.value()) === before;
    finish({ kind: line.mark ? "set" : "add", count: Number(count), card: isSameCard ? null : name, zone });
  };
  counter.show(count);
  const buttons = [button("Save", save, { class: "dc-primary" }), line.count && button("Take it off my list", () => finish({ kind: "strike" })), button("Cancel", close)];
  const title = h("h2", { tabindex: -1, autofocus: true }, line.mark ? "What should this line say?" : "Add a card");
  const dialog = h("dialog", { oncancel: close }, title, crops([line.crop].filter(Boolean)), counter.element, card.elements, problem, h("div", { class: "dc-buttons" }, buttons));
  setOpen(document.querySelector("main").appendChild(dialog), true);
}

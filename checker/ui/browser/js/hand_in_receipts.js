// A player's receipt, and the codes that this phone keeps. They outlast a draft, since lists come in a week early.

import { button, h } from "./dom.js";
import { linesTable, verdictView } from "./hand_in_verdict.js";

const KEY = "deckcheck-receipts";
const DAYS_KEPT = 60;
const all = () => (JSON.parse(localStorage.getItem(KEY)) ?? []).filter(({ at }) => Date.now() - at < DAYS_KEPT * 86400000);

function save(receipts) {
  try {
    localStorage.setItem(KEY, JSON.stringify(receipts));
  } catch {
    // The code is on the screen, and the page asks the player to write it down.
  }
}

export const keptReceipts = (event) => all().filter((own) => own.event === event);

export function keepReceipt(event, { code, name }) {
  if (!all().some((own) => own.code === code)) save([...all(), { event, code, name, at: Date.now() }]);
}

export function forgetReceipts(isMeant) {
  save(all().filter((own) => !isMeant(own)));
}

// `receipt` is as of_receipt in player_answers.py gives it.
export function receiptView({ code, name, id, year, standing, latest, earlier }, about, { replace, another, remove }) {
  const isFine = standing.kind === "legal" && latest.verdict === "legal";
  const list = (own) => [verdictView(own, true), linesTable(own.lines)];
  return h(
    "div",
    { class: "dc-stack" },
    h("div", { class: `dc-banner dc-is-${isFine ? "legal" : "review"}`, role: "status" }, h("strong", {}, standing.title), h("span", {}, standing.kind === "legal" && !isFine ? "We have your list, but please read on." : standing.text)),
    h("p", {}, h("b", {}, name), id && ` · ${id}`, year && ` · born ${year}`, ` · ${latest.at}`),
    h("div", { class: "dc-box dc-is-reading" }, "Your private code", h("output", { class: "dc-code", "aria-label": "Your private code" }, code), h("small", {}, "Take a screenshot, or write it down. Anyone who has it can see and change your list.")),
    earlier && h("div", { class: "dc-box dc-is-note" }, "Your earlier list still counts. It is at the foot of this page."),
    h("div", { class: "dc-buttons dc-wide" }, replace && button("Change my list", replace), button(about.open ? "Hand in another player’s list" : "Back", another)),
    list(latest),
    earlier && [h("h2", {}, `The list that counts, from ${earlier.at}`), list(earlier)],
    button("Remove the code from this phone", remove, { class: "dc-quiet" }),
  );
}

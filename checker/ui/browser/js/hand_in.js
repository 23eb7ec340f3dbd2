// The page on which players hand in their own lists. It shows the form, or one receipt.

import { button, fill, h, problemBox, sleep, toast } from "./dom.js";
import { forget } from "./drafts.js";
import { FIELDS } from "./fields.js";
import { handInForm, lastReceipt } from "./hand_in_form.js";
import { forgetReceipts, keepReceipt, keptReceipts, receiptView } from "./hand_in_receipts.js";
import { request } from "./requests.js";

const REFRESH_MILLISECONDS = 20000;
const SHOWN = "deckcheck-shown-receipt";
const root = document.querySelector("main");
const about = { event: new URLSearchParams(location.search).get("event") }; // as of_event in player_answers.py gives it
const [header, kept, body] = [h("header", { class: "dc-stack" }), h("div", { class: "dc-stack" }), h("div", { class: "dc-stack" })];
const closed = h("div", { class: "dc-box dc-is-note" }, "Lists cannot be handed in here at the moment. Please ask a judge. You can still ", h("a", { href: "/" }, "check your deck"), ".");
const codeProblem = problemBox();
const codeField = FIELDS.text({ label: "Private code", placeholder: "ABCD-EFGH-JKMN" }, () => {});
const codeForm = h("form", { class: "dc-stack", onsubmit: enterCode }, codeField.element, codeProblem, h("button", {}, "Show my list"));
const withCode = h("details", {}, h("summary", {}, "I have a code"), codeForm);
let isPinned = Boolean(about.event);
let form, receipt;

function draw() {
  const deadline = about.deadline && !about.locked && h("p", {}, "Deadline: ", h("b", {}, about.deadline));
  const late = about.open && about.locked && !receipt && h("div", { class: "dc-box dc-is-review" }, "The lists are locked. If you hand one in now, it is late, and a judge decides whether it counts.");
  fill(header, h("h1", {}, "Hand in your deck list"), about.open && h("p", {}, h("b", {}, about.name), ` · ${about.about}`), about.open && deadline, late);
  const earlier = receipt ? [] : keptReceipts(about.event);
  fill(kept, earlier.map(({ code, name }) => button(`See ${name}’s list`, () => showCode(code, (message) => toast("error", `${message} The code is ${code}.`)))));
  withCode.hidden = Boolean(receipt) || !about.event || about.purged;
  if (about.open) form ??= handInForm(about, show, refresh);
  const actions = { replace: about.open && replace, another: () => (!form || form.stopReplacing()) && show(null), remove };
  const content = receipt ? receiptView(receipt, about, actions) : about.open || form?.isSending() ? form.element : closed;
  if (body.firstChild !== content) fill(body, content);
}

function show(newReceipt) {
  receipt = newReceipt;
  if (receipt) keepReceipt(about.event, receipt);
  sessionStorage.setItem(SHOWN, receipt?.code ?? "");
  draw();
  scrollTo(0, 0);
}

function replace() {
  if (form.beginReplacing(receipt)) show(null);
}

function remove() {
  if (!confirm("Write the code down first. Without it you cannot see or change this list. Remove it from this phone?")) return;
  forgetReceipts((own) => own.code === receipt.code);
  show(null);
}

async function showCode(code, refuse) {
  const answer = await request("POST", `players/${about.event}/receipt`, JSON.stringify({ code }));
  if (answer.receipt) show(answer.receipt);
  else refuse(answer.message ?? "We cannot reach the organiser’s computer. Check your Wi-Fi, and try again.");
  return Boolean(answer.receipt);
}

async function enterCode(submitted) {
  submitted.preventDefault();
  codeProblem.hidden = true;
  if (await showCode(codeField.control.value, (message) => (fill(codeProblem, message).hidden = false))) {
    codeField.show("");
    withCode.open = false;
  }
}

async function refreshReceipt(shown) {
  const answer = await request("POST", `players/${about.event}/receipt`, JSON.stringify({ code: shown.code }));
  if (receipt === shown && answer.receipt && JSON.stringify(answer.receipt) !== JSON.stringify(shown)) show(answer.receipt);
}

// Gives whether the laptop answered.
async function refresh() {
  const { status, ...answer } = await request("GET", `players?${new URLSearchParams({ event: isPinned ? about.event : "" })}`);
  if (status !== 200) return false;
  const before = JSON.stringify(about);
  Object.assign(about, answer);
  // From here on the page stays with this event, whichever is live.
  if (about.open && !isPinned) history.replaceState(null, "", `?${new URLSearchParams({ event: about.event })}`);
  isPinned ||= about.open;
  // The form's fields depend on the game.
  if (form && about.open && JSON.parse(before).example !== about.example) location.reload();
  if (about.purged) {
    forget(`hand-in-${about.event}`);
    forgetReceipts((own) => own.event === about.event);
    receipt = null;
  }
  if (JSON.stringify(about) !== before) {
    if (about.open) form?.checkAgain();
    draw();
  }
  if (receipt) await refreshReceipt(receipt);
  return true;
}

while (!(await refresh())) await sleep(2000);
if (sessionStorage.getItem(SHOWN) && keptReceipts(about.event).some(({ code }) => code === sessionStorage.getItem(SHOWN))) {
  await showCode(sessionStorage.getItem(SHOWN), () => {});
}
const unanswered = !about.open && (await lastReceipt(about.event));
if (unanswered) show(unanswered);
fill(root, header, kept, body, withCode);
draw();
setInterval(() => document.hidden || refresh(), REFRESH_MILLISECONDS);
document.addEventListener("visibilitychange", () => document.hidden || refresh());

// The form on which a player gives a list, sees it checked as they go, and hands it in. All of it is a draft.

import { button, fill, h, newId, plural, problemBox, sleep } from "./dom.js";
import "./double_taps.js";
import { sendFile } from "./draft_files.js";
import { changes, draft, forget, keep } from "./drafts.js";
import { FIELDS } from "./fields.js";
import { correctLine, linesTable, questionView, verdictView } from "./hand_in_verdict.js";
import { WAYS } from "./hand_in_ways.js";
import { request } from "./requests.js";
import * as storage from "./storage.js";

const TYPING_MILLISECONDS = 600;
const FINAL = [200, 410, 422];
const UNREACHED = "We cannot reach the organiser’s computer. Check your Wi-Fi, and keep this page open.";

// With submissions closed there is no form, but a list may have been stored just before, and its answer lost.
export async function lastReceipt(event) {
  const body = draft(`hand-in-${event}`)?.sending;
  const { receipt } = body ? await request("POST", `players/${event}/hand-in`, body) : {};
  if (receipt) forget(`hand-in-${event}`);
  return receipt;
}

// `about` is the event. `onReceipt` is called once a list is stored, and `onChange` if `about` is out of date.
export function handInForm(about, onReceipt, onChange) {
  const name = `hand-in-${about.event}`;
  const entered = () => ({ way: "paste", ...draft(name) });
  const steps = () => entered()[`${entered().way}Edits`] ?? []; // the edits of each tap
  let checked = {}; // the `answer` to the last check, and what it was about
  let timer, checking, sending, waitsFor;

  function enter(change, isTyping = false) {
    problem.hidden = true;
    keep(name, { ...entered(), ...change });
    clearTimeout(timer);
    timer = setTimeout(check, isTyping ? TYPING_MILLISECONDS : 0);
  }

  const answer = (edits) => enter({ [`${entered().way}Edits`]: [...steps(), edits] });
  const correct = (line) => correctLine(about, line, answer);
  const ways = Object.fromEntries(Object.entries(WAYS).map(([key, [, make]]) => [key, make(about, entered, enter)]));
  const given = () => {
    const list = ways[entered().way].list();
    return list && { ...list, edits: steps().flat() };
  };
  // The name goes along only to be compared with one that is written on the list.
  const asked = () => given() && JSON.stringify({ ...given(), name: entered().name ?? "" });

  // Asks until the laptop has answered for good, or until the answer is no longer wanted.
  async function ask(path, body, isWanted) {
    while (isWanted()) {
      const reply = await request("POST", `players/${about.event}/${path}`, body);
      const upload = reply.missing && (await sendFiles(reply.missing));
      const last = upload ?? reply;
      if (FINAL.includes(last.status) && !last.reading) return last;
      if (last.status !== 200) {
        waitsFor = last.message ?? UNREACHED;
        draw();
        await sleep(2000);
      }
      waitsFor = null;
    }
  }

  async function sendFiles(ids) {
    for (const id of ids) {
      const reply = await sendFile(id);
      if (reply.status !== 200) return reply;
    }
    return { status: 200, reading: true };
  }

  async function check() {
    const list = asked();
    if (!list || list === checked.of || list === checking) return;
    checking = list;
    const reply = await ask("check", list, () => checking === list && asked() === list);
    if (checking === list) checking = null;
    if (!reply || asked() !== list) return;
    const before = checked;
    checked = { of: list, given: JSON.stringify(given()), source: JSON.stringify(ways[entered().way].list()), answer: reply };
    if (reply.list && reply.list.cards !== about.cards) onChange();
    if (before.given !== checked.given || JSON.stringify(before.answer) !== JSON.stringify(reply)) drawResult();
    draw();
    const isBusy = document.activeElement.matches("input:not([type=file])") || entered().way === "build" || wasTyped;
    if (before.source !== checked.source && !isBusy) result.firstChild.scrollIntoView({ block: "center" });
  }

  function handIn() {
    const { name: player = "", id = "", year = "", code = "" } = entered();
    if (!entered().sending) keep(name, { ...entered(), sending: JSON.stringify({ ...given(), name: player, id, year: about.asksYear ? year : "", code, action: newId() }) });
    send();
  }

  async function send() {
    const body = entered().sending;
    if (!body || sending === body) return;
    sending = body;
    const reply = await ask("hand-in", body, () => true);
    sending = null;
    const isCurrent = entered().sending === body; // or another tab has sent it too, and gone on
    if (reply.receipt) {
      onReceipt(reply.receipt); // first, so that the code is kept before the draft goes
      if (isCurrent) clear();
    } else if (isCurrent) {
      keep(name, { ...entered(), sending: null });
      fill(problem, reply.message).hidden = false;
      // The list has pushed these fields off the screen.
      details.find(({ key, control }) => key !== "id" && !control.value.trim())?.control.focus();
    }
  }

  function clear() {
    for (const { id } of entered().files ?? []) storage.remove("files", id);
    checked = {};
    forget(name);
  }

  const details = [
    ["name", FIELDS.text, { label: "Your first and last name" }, { autocapitalize: "words", maxLength: 80 }],
    ["id", FIELDS.text, { label: "Player ID", placeholder: "If you have one" }, { maxLength: 30, inputMode: about.asksYear ? "numeric" : "text" }],
    ...(about.asksYear ? [["year", FIELDS.number, { label: "Year you were born" }, { maxLength: 4 }]] : []),
  ].map(([key, make, description, properties]) => {
    const field = make(description, (value) => enter({ [key]: value }, true));
    Object.assign(field.control, properties, { enterKeyHint: "next" });
    field.element.classList.toggle("dc-narrow", key !== "name");
    return { key, ...field };
  });
  const goOn = (key) => {
    const controls = [...details.map(({ control }) => control), place.querySelector("textarea, input:not([type=file])")];
    if (key.key !== "Enter") return;
    key.preventDefault();
    controls[controls.indexOf(key.target) + 1]?.focus();
  };
  const whose = h("div", { class: "dc-fields", onkeydown: goOn }, details.map(({ element }) => element));
  const replacing = h("div", { class: "dc-stack" });
  const way = FIELDS.choice({ label: "How do you want to give your list?", options: Object.entries(WAYS).map(([key, [label]]) => [key, label]) }, (key) => enter({ way: key }));
  let wasTyped = false; // the page must not move under somebody who is typing
  const place = h("div", { oninput: (input) => (wasTyped = /^(insertText|insertLine|insertComposition|delete)/.test(input.inputType ?? "") && !(input.data?.length > 20)) });
  const result = h("div", { class: "dc-stack" });
  const progress = h("div", { class: "dc-box dc-is-reading", role: "status" });
  const problem = problemBox();
  const reminder = h("p");
  const sendButton = button("", handIn, { class: "dc-once" });
  const fields = h("fieldset", { class: "dc-stack" }, replacing, whose, h("div", { class: "dc-ways" }, way.element), place, result);

  function drawResult() {
    const { list, message } = checked.answer;
    const undo = steps().length > 0 && button("Undo my last answer", () => enter({ [`${entered().way}Edits`]: steps().slice(0, -1) }), { class: "dc-once" });
    if (!list) return fill(result, h("div", { class: "dc-box dc-is-error", role: "alert" }, h("b", {}, "We could not check this. "), message), undo);
    const isPhoto = entered().way === "photo";
    fill(
      result,
      verdictView(list),
      list.writtenName && entered().name && h("div", { class: "dc-box dc-is-review" }, `The name on this list is “${list.writtenName}”. Is it the right list?`),
      list.questions.map((question) => questionView(question, answer, correct)),
      h("h2", {}, "Are these your cards?"),
      h("p", {}, `Your deck must match this list. ${isPhoto ? "Tap a line if it is wrong." : "If a line is wrong, change it above."}`),
      linesTable(list.lines, isPhoto && correct),
      h("div", { class: "dc-buttons" }, isPhoto && button("Add a card that is missing", () => correct({})), undo),
    );
  }

  function draw() {
    const now = entered();
    const isCurrent = Boolean(asked()) && checked.given === JSON.stringify(given());
    for (const { key, show } of details) show(now[key]);
    [whose.hidden, replacing.hidden] = [Boolean(now.code), !now.code];
    if (replacing.code !== now.code) fill(replacing, h("div", { class: "dc-box dc-is-note" }, `You are changing the list of ${now.name}.`), button("Keep the old list", clear));
    replacing.code = now.code;
    way.show(now.way);
    if (place.firstChild !== ways[now.way].element) fill(place, ways[now.way].element);
    ways[now.way].show();
    result.hidden = !asked() || !checked.of;
    result.classList.toggle("dc-stale", !isCurrent);
    fields.disabled = Boolean(now.sending);
    const doing = now.sending ? "Handing it in…" : now.way === "photo" && !checked.answer?.list ? "Reading your list. This can take a minute…" : "Checking…";
    fill(progress, waitsFor ?? doing).hidden = !now.sending && (isCurrent || !asked());
    const verdict = isCurrent && checked.answer.list?.verdict;
    fill(reminder, verdict && !now.sending && [h("b", {}, `${plural(checked.answer.list.total, "card")}. `), "This list is not handed in yet."]);
    sendButton.hidden = !asked();
    sendButton.disabled = !verdict || Boolean(now.sending);
    sendButton.textContent = verdict && verdict !== "legal" ? "Hand it in anyway" : "Hand it in";
    sendButton.classList.toggle("dc-primary", verdict === "legal");
  }

  changes.addEventListener("change", draw);
  changes.addEventListener("other-tab", check);
  draw();
  check();
  send();
  return {
    element: h("div", { class: "dc-stack" }, fields, h("div", { class: "dc-send dc-stack" }, progress, problem, reminder, sendButton)),
    // For when the event's rules have changed, or it takes lists again.
    checkAgain() {
      checked = { ...checked, of: checked.of && "outdated", given: null };
      draw();
      check();
    },
    isSending: () => Boolean(entered().sending),
    // This and the next give false if the player would rather keep what the form holds.
    stopReplacing() {
      if (!entered().code || entered().sending) return true;
      if (!confirm(`You were changing the list of ${entered().name}. Throw those changes away?`)) return false;
      clear();
      return true;
    },
    beginReplacing({ code, name: player, text }) {
      if (entered().sending || entered().code === code) return true;
      if (given() && !confirm("You have begun another list on this phone. Throw that away?")) return false;
      clear();
      enter({ code, name: player, text });
      return true;
    },
  };
}

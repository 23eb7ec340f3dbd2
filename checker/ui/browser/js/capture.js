// The registration desk: choose the player, take the photo, and see what becomes of it. It works with no connection.

import { badge, button, fill, h, saveFile, showEach, toast } from "./dom.js";
import { changes, draft, keep } from "./drafts.js";
import { CAMERA, fileButton, pickOne } from "./fields.js";
import { isIdle, open, sync } from "./link.js";
import { discard, handIn, isWaiting, outbox, records, save, sendNow, troubles } from "./outbox.js";
import { laptop } from "./status.js";
import { isSafe } from "./storage.js";

const GONE = 410;
const REACTION_MILLISECONDS = 300;

export function capture(root) {
  let data;
  const entered = () => draft(data.name) ?? {};
  const enter = (change) => keep(data.name, { ...entered(), ...change });
  // The player belongs to the tab, or a choice in another tab would take a photo that is being made in this one.
  const player = () => JSON.parse(sessionStorage.getItem(data.name));
  const choose = (value) => {
    sessionStorage.setItem(data.name, JSON.stringify(value));
    draw();
  };
  const about = () => ({ event: data.event, eventName: data.eventName, judge: data.judge, limits: data.limits });
  const players = pickOne({ label: "Player", placeholder: "Type a name or an ID" }, choose);
  const whose = h("small");
  const text = h("textarea", { rows: 6, "aria-label": "One card a line", oninput: () => enter({ text: text.value }) });
  const trouble = h("div", { class: "dc-box dc-is-error", hidden: true });
  const own = h("div", { class: "dc-rows", "aria-label": "From this device", role: "list" });
  const latest = h("div", { class: "dc-rows", "aria-label": "Latest", role: "list" });
  const headings = [h("h3", {}, "From this device"), h("h3", {}, "Latest from others")];
  // A row may be drawn again while the camera is open, so the rows share this one input.
  let retaken;
  const again = fileButton("", CAMERA, (files) => retaken(files));
  again.hidden = true;

  // A link on the Event page chooses a player through the address. Heed it once, or after a reload they would get the next list too.
  function chooseFromAddress() {
    const asked = new URLSearchParams(location.search).get("choose") ?? "";
    const [event, key] = asked.split("-");
    const found = event === data.event && data.players.find(([number]) => number === key);
    if (!found || sessionStorage.getItem(`chosen ${asked}`)) return;
    sessionStorage.setItem(`chosen ${asked}`, "yes");
    choose({ key, typed: found[1] });
  }

  function useChosen() {
    const { key, typed } = players.chosen();
    if (typed && !key) toast("review", `No single player fits “${typed}”, so this list goes by the name written on it.`);
    choose(null); // or the next list could land on this player too
    return { player: key, who: key && data.players.find(([number]) => number === key)[1] };
  }

  function take(files) {
    handIn({ ...about(), ...useChosen() }, files);
  }

  function addText() {
    if (!text.value.trim()) return toast("error", "Paste or type the list first.");
    take([new File([text.value], "Pasted list", { type: "text/plain" })]);
    enter({ text: "" });
    paste.hidden = true;
  }

  // Opens the camera for a row. `how` says whether the new photo continues the row's list or replaces it.
  function takeMore(tap, row, how) {
    // A row that has just moved under the thumb may not be the one that was meant.
    if (Date.now() - tap.target.closest(".dc-row").movedAt < REACTION_MILLISECONDS) return;
    const record = records.find((own) => own.id === row.id);
    retaken = (files) => {
      const { id, made, event, eventName, player, who, replaces, continues, retakesPage } = record;
      const whose = player || how.continues || row.hasPlayer ? { player, who } : useChosen();
      // A refused file never reached the event, so the new one takes its very place, before any later page.
      handIn({ ...about(), event, eventName, ...whose, ...(record.problem ? { id, made, replaces, continues, retakesPage } : how) }, files);
    };
    again.querySelector("input").click();
  }

  // Sends a list, with all its pages, to the live event. Roster numbers differ between events, so the player is found by name and ID.
  async function sendHere(id) {
    const ids = new Set([id]);
    for (const own of [...records].reverse()) if (ids.has(own.id) && own.continues) ids.add(own.continues);
    for (const own of records) if (ids.has(own.continues)) ids.add(own.id);
    for (const record of records.filter((own) => ids.has(own.id) && own.files.length)) {
      const [player, who] = data.players.find(([, label]) => label === record.who) ?? [];
      await save({ ...record, ...about(), player, who, meantFor: record.who, list: null, note: null });
    }
    sendNow();
  }

  function saveFiles(id) {
    for (const { name, blob } of records.find((own) => own.id === id).files) saveFile(name, blob);
  }

  function drawRow(row) {
    const summary = [badge(row.kind, row.state), h("b", {}, row.title)];
    const whole = { replaces: row.id };
    const retakes = row.isAddedPage ? [["Take this page again", { continues: row.id, retakesPage: true }], ["Start the list again", whole]] : [["Take it again", whole]];
    const drop = () => discard(records.find((own) => own.id === row.id));
    return h(
      "div",
      { class: "dc-row", role: "listitem" },
      row.list ? button(summary, () => open("open-list", row.list), { class: "dc-open dc-once" }) : h("div", { class: "dc-open" }, summary),
      row.id && row.mayGoOn && button("Add a page", (tap) => takeMore(tap, row, { continues: row.id }), { class: "dc-small" }),
      row.warnings.map((warning) => h("p", {}, warning)),
      row.id && row.retake && retakes.map(([label, how]) => button(label, (tap) => takeMore(tap, row, how), { class: "dc-small dc-primary" })),
      row.isOrphan && data.event !== row.event && button("Send to this event", () => sendHere(row.id), { class: "dc-small" }),
      row.hasFiles && (row.isOrphan || row.refused) && button("Save the file", () => saveFiles(row.id), { class: "dc-small" }),
      (row.isOrphan || row.refused) && button("Discard", drop, { class: "dc-small dc-once" }),
    );
  }

  function draw() {
    if (!data) return;
    const status = laptop.status.event === data.event ? laptop.status : {};
    players.show(player(), data.players);
    players.element.hidden = !data.players.length;
    const { key } = players.chosen();
    fill(whose, key ? `for ${data.players.find(([number]) => number === key)[1]}` : "for the player named on the list");
    if (text.value !== (entered().text ?? "")) text.value = entered().text ?? "";
    text.placeholder = data.example;
    fill(trouble, status.trouble).hidden = !status.trouble;
    const shown = records.filter((record) => record.event === data.event || record.list == null || record.files.length).reverse();
    // A list that got one more page has one row.
    const rows = shown.filter((record, at) => !record.list || shown.findIndex(({ list, event }) => list === record.list && event === record.event) === at);
    const others = (status.latest ?? data.latest).filter(({ list }) => !shown.some((record) => record.list === list && record.event === data.event));
    const known = [...(status.lists ?? []), ...data.latest];
    const places = new Map([...own.children].map((row) => [row, row.offsetTop]));
    showEach(own, rows.map((record) => ownRow(record, known, data.event)), drawRow);
    for (const [row, top] of places) if (row.offsetTop !== top) row.movedAt = Date.now();
    showEach(latest, others, drawRow);
    [headings[0].hidden, headings[1].hidden] = [!rows.length, !others.length];
  }

  const camera = fileButton([h("b", {}, "Take a photo"), whose], { ...CAMERA, "aria-label": "Take a photo" }, take);
  camera.classList.add("dc-camera");
  const paste = h("div", { class: "dc-paste", hidden: true }, text, button("Add this list", addText, { class: "dc-primary dc-once" }));
  fill(
    root,
    players.element,
    camera,
    h(
      "div",
      { class: "dc-buttons" },
      fileButton("Choose files", { multiple: true, "aria-label": "Choose files" }, take),
      button("Paste text", () => (paste.hidden = !paste.hidden) || text.focus()),
    ),
    [paste, trouble, headings[0], own, headings[1], latest, again],
  );
  laptop.addEventListener("change", () => {
    const { event, desk } = laptop.status;
    if (root.isConnected && event === data.event && desk && desk !== data.desk && isIdle()) sync();
  });
  for (const source of [changes, outbox, laptop]) source.addEventListener("change", draw);
  return (newData) => {
    data = newData;
    laptop.wantsLists = () => root.isConnected;
    if (entered().text) paste.hidden = false;
    chooseFromAddress();
    draw();
  };
}

// A row as list_rows.py makes them, for a list from this phone.
function ownRow(record, known, event) {
  const time = new Date(record.made).toLocaleTimeString([], { timeStyle: "short" });
  const row = { id: record.id, event: record.event, title: record.who ?? record.meantFor ?? `List taken at ${time}`, hasFiles: record.files.length > 0 };
  const elsewhere = record.event === event ? [] : [`It was taken for ${record.eventName}.`];
  if (record.problem) {
    return { ...row, kind: "error", state: "not stored", warnings: [record.problem, ...elsewhere], retake: true, refused: true };
  }
  if (isWaiting(record)) {
    const trouble = troubles.get(record.id);
    const unsafe = trouble && !isSafe("outbox", record.id) && "This browser cannot keep it. Leave the page open.";
    const warnings = [trouble?.message, unsafe, ...elsewhere].filter(Boolean);
    return { ...row, kind: "missing", state: "waiting", warnings, mayGoOn: true, isOrphan: trouble?.status === GONE };
  }
  if (elsewhere.length) {
    return { ...row, kind: "review", state: "stored", warnings: [`It is in ${record.eventName}, which is no longer the live event.`], isOrphan: true };
  }
  const stored = known.find(({ list }) => list === record.list) ?? { kind: "reading", state: "stored", warnings: [], mayGoOn: true };
  const title = stored.isNamed ? stored.title : row.title;
  return { ...row, ...stored, title, list: record.list, warnings: [record.note, ...stored.warnings].filter(Boolean), isAddedPage: Boolean(record.continues) && !record.note };
}

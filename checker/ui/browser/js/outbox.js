// Lists taken in on this phone. Each is kept here, with its event and its player, until the laptop has stored it.

import { newId, sleep, toast } from "./dom.js";
import { device } from "./link.js";
import { request } from "./requests.js";
import { shrunk } from "./shrink.js";
import * as storage from "./storage.js";

const STORED_KEPT = 40; // how many stay in view once the laptop has them
const UNSAVED = "deckcheck-unsaved-";
const UNREADABLE = "The phone lost this photo.";
export const outbox = new EventTarget();
export let records = []; // the oldest first
export const troubles = new Map(); // why a record still waits, by its id
let wake = () => {};
let lastMade = 0;

export const isWaiting = (record) => record.list == null && !record.problem;

// `about` has the event, the player and the judge, as they are at the moment of the photo.
export async function handIn(about, files) {
  const record = { id: newId(), made: (lastMade = Math.max(Date.now(), lastMade + 1)), ...about, list: null, files: [] };
  // IndexedDB takes a moment. If the page is closed within it, this says whose photo has to be taken again.
  localStorage.setItem(UNSAVED + record.id, JSON.stringify(record));
  await save({ ...record, files: files.map((file) => ({ name: file.name, blob: file })) });
  if (storage.isSafe("outbox", record.id)) localStorage.removeItem(UNSAVED + record.id);
  wake();
}

export async function discard(record) {
  localStorage.removeItem(UNSAVED + record.id);
  await storage.remove("outbox", record.id);
  await load();
}

export async function save(record) {
  const saved = storage.put("outbox", record);
  show([...records.filter((other) => other.id !== record.id), record]);
  await saved;
  await load();
}

async function load() {
  show(await storage.all("outbox"));
}

function show(all) {
  records = all.sort((one, other) => one.made - other.made);
  outbox.dispatchEvent(new Event("change"));
}

async function send(record) {
  const body = new FormData();
  const files = [];
  for (const { name, blob } of record.files) {
    const smaller = record.isShrunk ? blob : await shrunk(blob, record.limits);
    const content = await smaller.arrayBuffer().catch(() => null);
    if (!content) return { status: 422, message: UNREADABLE };
    files.push({ name, blob: new Blob([content], { type: smaller.type }) });
    body.append("files", files.at(-1).blob, name);
  }
  if (!record.isShrunk && files.some((file, at) => file.blob.size < record.files[at].blob.size)) {
    await save({ ...record, files, isShrunk: true });
  }
  for (const field of ["judge", "player", "replaces", "continues", "retakesPage"]) {
    if (record[field]) body.append(field, record[field]);
  }
  body.append("age", Math.max(Date.now() - record.made, 0));
  body.append("device", device);
  return request("POST", `events/${record.event}/lists/${record.id}`, body);
}

// In the order in which they were taken, since a player's last list is the one that counts.
async function sendWaiting() {
  await load();
  const held = new Set();
  for (const record of records.filter(isWaiting)) {
    const firstPage = records.find(({ id }) => id === record.continues);
    if (held.has(record.event) || (firstPage && firstPage.list == null)) continue;
    const answer = await send(record);
    if (answer.status === 200) {
      // If another event has become live meanwhile, the judge may want the list there.
      const files = answer.isLive ? [] : record.files;
      if (!answer.isLive) toast("review", `A list went to ${record.eventName}, which is no longer the live event. See Register.`);
      await save({ ...record, files, list: answer.list, note: answer.note });
      localStorage.removeItem(UNSAVED + record.id);
    } else if (answer.status === 422) {
      await save({ ...record, problem: answer.message });
    } else {
      held.add(record.event);
      for (const own of records.filter((own) => own.event === record.event)) troubles.set(own.id, answer);
      show(records);
    }
  }
  for (const old of records.filter((record) => record.list != null).slice(0, -STORED_KEPT)) await discard(old);
  return held.size > 0;
}

async function reportLost() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(UNSAVED));
  await load();
  for (const key of keys) {
    const record = JSON.parse(localStorage.getItem(key));
    if (record && !records.some(({ id }) => id === record.id)) {
      await save({ ...record, problem: "The page was closed before the photo was kept." });
    }
    localStorage.removeItem(key);
  }
}

async function keepSending() {
  await reportLost();
  for (;;) {
    const woken = new Promise((resolve) => (wake = resolve));
    const isHeld = await sendWaiting().catch(() => true);
    await Promise.race([woken, sleep(isHeld ? 2000 : 10000)]);
  }
}

export const sendNow = () => wake();

addEventListener("online", sendNow);
document.addEventListener("visibilitychange", sendNow);
keepSending();

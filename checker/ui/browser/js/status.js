// Asks the laptop every few seconds how things stand, and shows in the top bar what still waits on this phone.

import { badge, fill, plural, sleep } from "./dom.js";
import { forget } from "./drafts.js";
import { isIdle, sync } from "./link.js";
import { discard, isWaiting, outbox, records } from "./outbox.js";
import { request } from "./requests.js";

const MILLISECONDS = 1500;
const VISITORS_TURNS = 10; // they are many, and have little to learn
export const laptop = Object.assign(new EventTarget(), { status: {}, wantsLists: () => false });
let page = {};
let watched = null;
let isReached = true;

export function statusLine(root) {
  const draw = () => {
    const waiting = records.filter(isWaiting).length;
    const refused = records.filter((record) => record.problem).length;
    fill(
      root,
      !isReached && badge("review", "Offline"),
      waiting > 0 && badge("reading", `${waiting} waiting`),
      refused > 0 && badge("error", `${plural(refused, "photo")} not stored`),
    );
  };
  outbox.addEventListener("change", draw);
  laptop.addEventListener("change", draw);
  return (data) => {
    page = data;
    draw();
  };
}

// While it is on the page, the page is drawn again whenever that `field` of the status has another `value`.
export function watch(root) {
  return ({ field, value }) => (watched = { root, field, value });
}

async function ask() {
  const own = records.filter((record) => record.event === page.event && record.list != null);
  const lists = laptop.wantsLists() ? `?lists=${own.map((record) => record.list)}` : "";
  const status = await request("GET", `status${lists}`);
  isReached = status.status === 200;
  if (isReached) {
    laptop.status = status;
    if (status.staff && page.staff === false) location.reload(); // another tab has signed in
    const isStale = status.staff !== page.staff || (page.staff && (status.event !== page.event || Boolean(status.purged) !== page.purged));
    const hasChanged = watched?.root.isConnected && watched.value !== status[watched.field];
    if ((isStale || hasChanged) && isIdle()) sync();
    if (status.purged) {
      forget(`event-${status.event}`);
      for (const record of records.filter((own) => own.event === status.event && !isWaiting(own))) await discard(record);
    }
  }
  laptop.dispatchEvent(new Event("change"));
}

async function keepAsking() {
  for (let turn = 1; ; turn++) {
    await sleep(MILLISECONDS);
    if (!document.hidden && (page.staff || turn % VISITORS_TURNS === 0)) await ask().catch(() => {});
  }
}

keepAsking();

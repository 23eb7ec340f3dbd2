// The browser's end of link.py: it sends the drafts and actions, and takes the server's writes and answers.

import { newId, saveFile, toast } from "./dom.js";
import { allDrafts, changes, forget, keep } from "./drafts.js";

const THEME = ["background-color", "secondary-background-color", "text-color", "primary-color", "font"];
const LEAVING_MILLISECONDS = 3000;
// Streamlit drops a tap on one of its buttons if another message comes just as it starts on the tap.
const QUIET_MILLISECONDS = 1000;
export const device = localStorage.getItem("deckcheck-device") ?? newId();
localStorage.setItem("deckcheck-device", device);
// These belong to the tab, and outlast a reload.
const tab = JSON.parse(sessionStorage.getItem("deckcheck-tab")) ?? { id: newId(), session: "", applied: 0, actions: [] };
export const answers = new EventTarget();
let send, timer;
let sent = 0;
let heard = 0;
let leaving = {};
let quietUntil = 0;

export function link(root) {
  return (data, component) => {
    const isNew = !send || data.session !== tab.session;
    send = component.setStateValue;
    heard = data.heard;
    sent = Math.max(sent, heard);
    if (data.session !== tab.session) Object.assign(tab, { session: data.session, applied: 0 });
    for (const [number, kind, ...values] of data.writes) {
      if (number <= tab.applied) continue;
      tab.applied = number;
      WRITES[kind](...values);
    }
    const answered = tab.actions.filter((action) => action.id in data.answers);
    tab.actions = tab.actions.filter((action) => !answered.includes(action));
    saveTab();
    if (answered.some(({ verb }) => verb === "open")) leaving = {};
    for (const { id, name } of answered) {
      const problem = data.answers[id];
      const unseen = answers.dispatchEvent(new CustomEvent("answer", { detail: { name, problem }, cancelable: true }));
      if (problem && unseen) toast("error", problem);
    }
    // Streamlit gives its colours only to components, and the rest of the page needs them too.
    const style = getComputedStyle(root);
    for (const name of THEME) document.documentElement.style.setProperty(`--dc-${name}`, style.getPropertyValue(`--st-${name}`));
    if (isNew) sync();
  };
}

const WRITES = {
  keep,
  forget,
  tell: toast,
  cookie: (text) => (document.cookie = text),
  top: () => document.querySelector(".stMain")?.scrollTo(0, 0),
  save: (name, base64) => saveFile(name, new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))])),
};

// Has the page drawn again from the drafts as they are after `delay` milliseconds.
export function sync(delay = 0) {
  clearTimeout(timer);
  const isLeaving = leaving.from === location.pathname && Date.now() < leaving.until;
  if (delay || isLeaving) timer = setTimeout(sync, delay || 100);
  else send?.("state", { ...tab, device, number: ++sent, drafts: allDrafts() });
}

// A message names the page that it is sent from. One that followed a tap on a link would bring the old page back.
function holdBack() {
  leaving = { from: location.pathname, until: Date.now() + LEAVING_MILLISECONDS };
}

// Asks the page for an action, and keeps asking until it has answered.
export function act(name, verb, values) {
  tab.actions.push({ id: newId(), name, verb, values });
  saveTab();
  sync();
}

// A tap that only opens something is dropped while offline. Sent later, it would change the page unexpectedly.
export function open(name, key) {
  if (!isConnected()) return toast("note", "There is no connection at the moment.");
  withdraw(name);
  leaving = {};
  act(name, "open", key);
  holdBack();
}

export const isPending = (name) => tab.actions.some((action) => action.name === name);

export function withdraw(name) {
  tab.actions = tab.actions.filter((action) => action.name !== name);
  saveTab();
}

const appState = () => document.querySelector(".stApp")?.dataset ?? {};
export const isConnected = () => appState().testConnectionState === "CONNECTED";
// Whether the page may be drawn again unasked.
export const isIdle = () => isConnected() && appState().testScriptState === "notRunning" && performance.now() > quietUntil;

function saveTab() {
  sessionStorage.setItem("deckcheck-tab", JSON.stringify(tab));
}

// What is sent while the socket is down is dropped without a word.
setInterval(() => (tab.actions.length || heard < sent) && isIdle() && sync(), 2000);
addEventListener(
  "click",
  (tap) => {
    const target = tap.target.closest?.(".stPageLink a");
    if (target && target.pathname !== location.pathname) holdBack();
    if (tap.target.closest?.(".stButton, .stFormSubmitButton")) quietUntil = performance.now() + QUIET_MILLISECONDS;
  },
  true,
);
changes.addEventListener("other-tab", () => sync(500));

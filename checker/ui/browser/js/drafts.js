// What a person has entered and not yet finished with, by name. It is written at once, so a reload loses none of it.

const PREFIX = "deckcheck/";
const DAYS_KEPT = 3;
const unsaved = new Map(); // for when the browser's storage is full
export const changes = new EventTarget();

export function draft(name) {
  return unsaved.get(name) ?? JSON.parse(localStorage.getItem(PREFIX + name))?.value ?? null;
}

export function keep(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify({ value, at: Date.now() }));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
  changes.dispatchEvent(new Event("change"));
}

// Removes the draft of this name, and all whose names go on from it after a slash.
export function forget(name) {
  for (const own of names().filter((own) => own === name || own.startsWith(`${name}/`))) {
    localStorage.removeItem(PREFIX + own);
    unsaved.delete(own);
  }
  changes.dispatchEvent(new Event("change"));
}

export function allDrafts() {
  return Object.fromEntries(names().map((name) => [name, draft(name)]));
}

function names() {
  const stored = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return [...stored.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()];
}

// Drafts with the same first part of their name expire together. Otherwise a list could stay while its protectors go, and turn legal.
function forgetOld() {
  const newest = new Map();
  for (const name of names()) {
    const group = name.split("/")[0];
    newest.set(group, Math.max(newest.get(group) ?? 0, JSON.parse(localStorage.getItem(PREFIX + name)).at));
  }
  for (const [group, at] of newest) if (Date.now() - at > DAYS_KEPT * 86400000) forget(group);
}

forgetOld();
addEventListener("storage", (change) => {
  if (!change.key?.startsWith(PREFIX)) return;
  changes.dispatchEvent(new Event("change"));
  changes.dispatchEvent(new Event("other-tab"));
});

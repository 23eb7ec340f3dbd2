// Counts a deck against its list. It fills the screen and needs no connection, so nothing moves under the thumb.
//
// The draft holds the `steps`. Each adds to the counts of some cards, which go by their words and not by their place,
// so a corrected list keeps its tally. A step of the sorted way names the line that it is `about`, and whether it has
// `passed` it. A line goes by its `place`, which a correction leaves as it is.

import { button, fill, h, plural, setOpen, showEach } from "./dom.js";
import { changes, draft, keep } from "./drafts.js";
import { card } from "./fields.js";
import { sync } from "./link.js";

export function tally(root) {
  let data, keys;
  const state = () => ({ steps: [], ...draft(data.name) });
  const set = (change) => keep(data.name, { ...state(), ...change });
  // A card gets another key when the catalogue comes to know it, and keeps its count.
  const today = (key) => keys.get(key) ?? keys.get(key.split("\t")[0]) ?? key;
  const titleOf = (key) => data.lines.find((line) => line.key === key)?.title ?? key.split("\t")[0];
  const nextLine = (steps = state().steps) => data.lines.find(({ place }) => !steps.some((step) => step.passed && step.about === place));

  function counts() {
    const counted = new Map();
    for (const { add } of state().steps) for (const [key, count] of add) counted.set(today(key), (counted.get(today(key)) ?? 0) + count);
    return counted;
  }

  // The copies that were tapped card by card. Those found in another line's pile are not in this one.
  const tapped = (line) => state().steps.filter((step) => !("about" in step) && today(step.add[0][0]) === line.key).length;

  // How many cards the sorted way shows for the line's pile.
  function expected(line) {
    const change = state().steps.filter((step) => step.about === line.place).reduce((sum, step) => sum + step.by, 0);
    return (tapped(line) || line.count) + change;
  }

  function step(text, add, more = {}) {
    const { steps, started, ended } = state();
    const all = [...steps, { text, add, endedBefore: ended, ...more }];
    const isDone = "about" in more && !nextLine(all);
    set({ steps: all, started: started ?? Date.now(), ended: isDone ? (ended ?? Date.now()) : null });
  }

  function pass() {
    const line = nextLine();
    if (!line) return;
    const count = expected(line);
    step(`${count} ${line.title}`, [[line.key, count - tapped(line)]], { about: line.place, by: 0, passed: true });
  }

  function adjust(by) {
    const line = nextLine();
    if (line && expected(line) + by >= 0) step(`one ${by > 0 ? "more" : "fewer"} ${line.title}`, [], { about: line.place, by });
  }

  function close(change) {
    set({ ...change, open: null });
    sync();
  }

  // With a `line`, the card takes the place of one of its copies.
  function askForCard(line) {
    let typed = "";
    const take = (label) => {
      const key = data.lines.find(({ title }) => title === label)?.key ?? label;
      if (label) step(label, [[key, 1]], line && expected(line) > 0 ? { about: line.place, by: -1 } : { about: "", by: 0 });
      setOpen(asking, false);
    };
    const prints = (line?.prints ?? []).map(([label, facts]) => button([h("b", {}, label), h("small", {}, facts)], () => take(label)));
    fill(
      asking,
      h("h2", { tabindex: -1, autofocus: true }, line ? `One copy is not ${line.title}` : "A card that is not on the list"),
      card({ label: "Card", cards: data.cards, placeholder: "Its name, with set and number" }, (text) => (typed = text)).element,
      h("div", { class: "dc-buttons" }, button("Count it", () => take(typed.trim()), { class: "dc-primary" }), button("Cancel", () => take(""))),
      h("div", { class: "dc-prints" }, prints),
    );
    asking.querySelector("input").addEventListener("keyup", ({ key }) => key === "Enter" && take(typed.trim()));
    setOpen(asking, true);
  }

  const total = h("b", { "aria-label": "Cards counted" });
  const timer = h("b", { "aria-label": "Time" });
  const lastStep = h("small");
  const tiles = h("div", { class: "dc-tiles" });
  const current = h("div", { class: "dc-current" });
  const right = button("", pass, { class: "dc-primary dc-right" });
  const changers = [button("One fewer", () => adjust(-1)), button("One more", () => adjust(1)), button("Other print", () => askForCard(nextLine()))];
  const sorted = h("div", { class: "dc-sorted" }, current, h("div", { class: "dc-buttons" }, changers), right);
  const undo = button("Undo", () => set({ steps: state().steps.slice(0, -1), ended: state().steps.at(-1)?.endedBefore }));
  const finish = button("That was the last card", () => close({ ended: state().ended ?? Date.now() }), { class: "dc-primary" });
  const asking = h("dialog");
  const screen = h(
    "dialog",
    { class: "dc-screen", "aria-label": "Tally", oncancel: () => close({}) },
    h("header", { tabindex: -1, autofocus: true }, total, timer, button("Close", () => close({})), lastStep),
    [tiles, sorted],
    h("footer", {}, undo, button("Not on the list", () => askForCard(null)), finish),
  );
  const summary = h("p");
  const restart = button("Start again", () => confirm("Throw this tally away?") && close({ steps: [], started: null, ended: null }));
  const ways = [button("Tally card by card", () => set({ open: "cards" })), button("Tally a sorted deck", () => set({ open: "sorted" }))];
  fill(root, h("div", { class: "dc-buttons" }, ways, restart), summary, screen, asking);

  function drawTile({ key, title, name = title, count, facts }) {
    // A long name is cut short, and never its set and number.
    const words = h("span", {}, h("span", {}, name), title.slice(name.length));
    const tile = button([words, h("small", {}, facts), h("b")], () => step(title, [[key, 1]]));
    return Object.assign(tile, { line: { key, count } });
  }

  function drawTimer() {
    const { started, ended } = state();
    const seconds = started ? Math.floor(((ended ?? Date.now()) - started) / 1000) : 0;
    timer.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }

  function draw() {
    if (!data || !root.isConnected) return;
    const { steps, open, ended } = state();
    const counted = counts();
    const sum = [...counted.values()].reduce((one, other) => one + other, 0);
    total.textContent = `${sum} of ${data.total}`;
    lastStep.textContent = steps.length ? `Last: ${steps.at(-1).text}` : "The first tap starts the timer.";
    summary.textContent = steps.length ? `${sum} of ${data.total} cards tallied${ended ? "" : " so far"}.` : "";
    restart.hidden = undo.disabled = finish.disabled = !steps.length;
    [tiles.hidden, sorted.hidden] = [open !== "cards", open !== "sorted"];
    const unlisted = [...counted].filter(([key, count]) => count && !data.lines.some((line) => line.key === key));
    const byName = [...data.lines].sort((one, other) => one.title.localeCompare(other.title));
    const extra = unlisted.map(([key]) => ({ key, title: titleOf(key), count: 0, facts: "Not on the list" }));
    showEach(tiles, [...byName.map(({ prints, ...line }) => line), ...extra], drawTile);
    for (const tile of tiles.children) {
      const count = counted.get(tile.line.key) ?? 0;
      tile.lastChild.textContent = `${count} of ${tile.line.count}`;
      tile.className = count > tile.line.count ? "dc-is-illegal" : count === tile.line.count ? "dc-is-legal" : "";
    }
    const line = nextLine();
    const following = line && data.lines[data.lines.indexOf(line) + 1];
    if (line) {
      const place = `Line ${data.lines.indexOf(line) + 1} of ${data.lines.length}`;
      fill(current, h("small", {}, place), h("b", {}, `${line.count} × ${line.title}`), h("p", {}, line.facts), following && h("small", {}, `Next: ${following.count} × ${following.title}`));
    } else {
      fill(current, h("b", {}, "That was every line"), h("p", {}, "If any cards are left over, add them with “Not on the list”."));
    }
    right.textContent = line ? `${plural(expected(line), "card")} here` : "All lines counted";
    for (const own of [right, ...changers]) own.disabled = !line;
    drawTimer();
    setOpen(screen, Boolean(open));
  }

  changes.addEventListener("change", draw);
  setInterval(() => screen.open && drawTimer(), 500);
  return (newData) => {
    data = newData;
    keys = new Map(data.keys);
    draw();
  };
}

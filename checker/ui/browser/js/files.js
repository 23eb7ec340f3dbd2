// The controls for the files of a draft. The files stay in this browser, and go to the laptop whenever it needs them.

import { fill, h, plural, showEach, sleep, toast } from "./dom.js";
import { fileChip, keepFile, originOf, sendFile } from "./draft_files.js";
import { allDrafts, changes, draft, keep } from "./drafts.js";
import { CAMERA, fileButton } from "./fields.js";
import { sync } from "./link.js";
import { request } from "./requests.js";
import * as storage from "./storage.js";

const AT_ONCE = 3;
const SYSTEM_FILE = /(^|\/)(\.|~\$|thumbs\.db$|desktop\.ini$|__macosx\/)/i;
const filesOf = (name) => draft(name)?.files ?? [];
let adding = Promise.resolve();

export function filePicker(root) {
  let data;
  const chosen = h("div", { class: "dc-chips" });

  async function add({ name, label, most, limits }, files) {
    const isNew = (file) => !filesOf(name).some(({ origin }) => origin === originOf(file) && isPicture(file));
    const added = files.filter(isNew);
    if (filesOf(name).length + added.length > most) {
      return toast("error", `${label} takes at most ${most} files, so these were not added. Remove some, or choose fewer.`);
    }
    for (const file of added) {
      const kept = await keepFile(file, limits);
      // A camera gives all its photos one name. Any other file of the same name is a newer version.
      const others = filesOf(name).filter((own) => isPicture(file) || own.name !== file.name);
      keep(name, { files: [...others, kept] });
    }
    sync();
  }

  function drawFile({ id, name }) {
    const remove = () => {
      keep(data.name, { files: filesOf(data.name).filter((own) => own.id !== id) });
      sync();
    };
    return fileChip(name, remove);
  }

  const draw = () => data && showEach(chosen, filesOf(data.name), drawFile);
  changes.addEventListener("change", draw);
  return (newData) => {
    data = newData;
    if (!root.firstChild) {
      const take = (files) => (adding = adding.then(add.bind(null, data, files)));
      const camera = { ...CAMERA, "aria-label": `${data.label}: take a photo` };
      const buttons = [fileButton("Choose files", { multiple: true, "aria-label": data.label }, take), data.camera && fileButton("Take a photo", camera, take)];
      fill(root, h("p", {}, data.hint), h("div", { class: "dc-buttons" }, buttons), chosen);
    }
    draw();
  };
}

const isPicture = (file) => file.type.startsWith("image/");

// Files to import. Those chosen together are one draft, which stays until the page has dealt with them.
export function importer(root) {
  let data;
  const progress = h("p");

  async function add(name, files) {
    const listed = [];
    for (const file of files) {
      if (SYSTEM_FILE.test(file.webkitRelativePath)) continue;
      fill(progress, `Taking file ${listed.length + 1} of ${files.length}…`);
      listed.push(await keepFile(file));
    }
    fill(progress);
    keep(`${name}/${Date.now()}`, { files: listed });
    sync();
  }

  return (newData) => {
    data = newData;
    if (root.firstChild) return;
    const take = (files) => (adding = adding.then(add.bind(null, data.name, files)));
    const folder = data.several && fileButton("Choose a folder", { webkitdirectory: true, "aria-label": "A whole folder" }, take);
    const chooser = fileButton(data.several ? "Choose files" : "Choose a file", { multiple: data.several, "aria-label": data.label }, take);
    fill(root, h("p", {}, data.hint), h("div", { class: "dc-buttons" }, chooser, folder), progress);
  };
}

// Sends the files that the page waits for.
export function fileSender(root) {
  const sending = new Set();
  let [name, queue] = ["", []];

  async function send(id) {
    let answer = {};
    while (![200, 422].includes(answer.status) && root.isConnected) {
      answer = await sendFile(id);
      if (![200, 422].includes(answer.status)) await sleep(2000);
    }
    if (answer.status === 422 && draft(name)) {
      keep(name, { files: filesOf(name).map((own) => (own.id === id ? { ...own, problem: answer.message } : own)) });
      sync();
    }
  }

  function sendMore() {
    while (queue.length && sending.size < AT_ONCE && root.isConnected) {
      const id = queue.shift();
      sending.add(id);
      send(id).finally(() => sending.delete(id) && sendMore());
    }
    fill(root, h("p", {}, sending.size > 0 && `Sending ${plural(sending.size + queue.length, "file")}…`));
  }

  return (data) => {
    [name, queue] = [data.name, data.missing.filter((id) => !sending.has(id))];
    sendMore();
  };
}

// A backup is far too large for a draft, so it goes straight to the laptop's disk.
export function restorer(root) {
  const progress = h("p");

  async function restore([file]) {
    const show = (share) => fill(progress, `Opening ${file.name}: ${Math.round(100 * share)}%`);
    const answer = await request("PUT", `backups?${new URLSearchParams({ name: file.name })}`, file, show);
    fill(progress);
    toast(answer.status === 200 ? "legal" : "error", answer.message ?? "The backup did not reach deckcheck. Try again.");
    sync();
  }

  fill(root, h("div", { class: "dc-buttons" }, fileButton("Open a backup", { "aria-label": "Open a backup" }, restore)), progress);
  return () => {};
}

async function removeUnused() {
  await adding;
  const used = new Set(Object.values(allDrafts()).flatMap((value) => value?.files?.map(({ id }) => id) ?? []));
  for (const { id, made } of await storage.all("files")) {
    if (!used.has(id) && Date.now() - made > 60000) await storage.remove("files", id);
  }
}

setInterval(removeUnused, 30000);

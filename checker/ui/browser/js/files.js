// Files that belong to a draft. They stay in this browser, and go to the laptop whenever it needs them.

import { button, fill, h, newId, plural, showEach, sleep, toast } from "./dom.js";
import { allDrafts, changes, draft, keep } from "./drafts.js";
import { fileButton } from "./fields.js";
import { sync } from "./link.js";
import { request } from "./requests.js";
import { shrunk } from "./shrink.js";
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
      const id = newId();
      await storage.put("files", { id, blob: limits ? await shrunk(file, limits) : file, made: Date.now() });
      // A camera gives all its photos one name. Any other file of the same name is a newer version.
      const others = filesOf(name).filter((own) => isPicture(file) || own.name !== file.name);
      keep(name, { files: [...others, { id, name: file.name, origin: originOf(file) }] });
    }
    sync();
  }

  function drawFile({ id, name }) {
    const remove = () => {
      keep(data.name, { files: filesOf(data.name).filter((own) => own.id !== id) });
      sync();
    };
    return h("span", {}, h("span", {}, name), button("×", remove, { "aria-label": `Remove ${name}`, class: "dc-once" }));
  }

  const draw = () => data && showEach(chosen, filesOf(data.name), drawFile);
  changes.addEventListener("change", draw);
  return (newData) => {
    data = newData;
    if (!root.firstChild) {
      const take = (files) => (adding = adding.then(add.bind(null, data, files)));
      const camera = { accept: "image/*", capture: "environment", "aria-label": `${data.label}: take a photo` };
      const buttons = [fileButton("Choose files", { multiple: true, "aria-label": data.label }, take), data.camera && fileButton("Take a photo", camera, take)];
      fill(root, h("p", {}, data.hint), h("div", { class: "dc-buttons" }, buttons), chosen);
    }
    draw();
  };
}

const isPicture = (file) => file.type.startsWith("image/");
const originOf = (file) => `${file.name} ${file.size} ${file.lastModified}`;

// Files to import. Those chosen together are one draft, which stays until the page has dealt with them.
export function importer(root) {
  let data;
  const progress = h("p");

  async function add(name, files) {
    const listed = [];
    for (const file of files) {
      const own = { id: newId(), name: file.webkitRelativePath || file.name };
      if (SYSTEM_FILE.test(file.webkitRelativePath)) continue;
      fill(progress, `Taking file ${listed.push(own)} of ${files.length}…`);
      await storage.put("files", { id: own.id, blob: file, made: Date.now() });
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
    const content = await (await storage.get("files", id))?.blob.arrayBuffer().catch(() => null);
    let answer = content ? {} : { status: 422, message: "This browser no longer has it. Add it again." };
    while (![200, 422].includes(answer.status) && root.isConnected) {
      answer = await request("PUT", `drafts/${id}`, content);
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

// Files that belong to a draft. They stay in this browser, and go to the laptop whenever it needs them.

import { button, fill, h, newId, showEach, sleep, toast } from "./dom.js";
import { allDrafts, changes, draft, keep } from "./drafts.js";
import { fileButton } from "./fields.js";
import { sync } from "./link.js";
import { request } from "./requests.js";
import { shrunk } from "./shrink.js";
import * as storage from "./storage.js";

const sending = new Set();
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

// Sends the files that the page waits for.
export function fileSender(root) {
  async function send(name, id) {
    sending.add(id);
    const record = (await storage.all("files")).find((own) => own.id === id);
    const content = await record?.blob.arrayBuffer().catch(() => null);
    let answer = content ? {} : { status: 422, message: "This browser no longer has it. Remove it, and add it again." };
    while (![200, 422].includes(answer.status) && root.isConnected) {
      answer = await request("PUT", `drafts/${id}`, content);
      if (![200, 422].includes(answer.status)) await sleep(2000);
    }
    sending.delete(id);
    if (answer.status === 422) {
      keep(name, { files: filesOf(name).map((own) => (own.id === id ? { ...own, problem: answer.message } : own)) });
      sync();
    }
  }

  return (data) => data.missing.filter((id) => !sending.has(id)).forEach((id) => send(data.name, id));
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
  const used = new Set(Object.values(allDrafts()).flatMap((value) => value?.files?.map(({ id }) => id) ?? []));
  for (const { id, made } of await storage.all("files")) {
    if (!used.has(id) && Date.now() - made > 10000) await storage.remove("files", id);
  }
}

setInterval(removeUnused, 15000);

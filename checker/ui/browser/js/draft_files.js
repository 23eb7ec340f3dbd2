// A file of a draft. Its content is in IndexedDB, and the draft lists its `id`, `name` and `origin`.

import { button, h, newId } from "./dom.js";
import { request } from "./requests.js";
import { shrunk } from "./shrink.js";
import * as storage from "./storage.js";

// The same for a file that is chosen twice.
export const originOf = (file) => `${file.name} ${file.size} ${file.lastModified}`;

// Gives what the draft should list. With `limits`, a photo is shrunk to them.
export async function keepFile(file, limits) {
  const id = newId();
  await storage.put("files", { id, blob: limits ? await shrunk(file, limits) : file, made: Date.now() });
  return { id, name: file.webkitRelativePath || file.name, origin: originOf(file) };
}

// Gives the laptop's answer, as `request` does.
export async function sendFile(id) {
  const content = await (await storage.get("files", id))?.blob.arrayBuffer().catch(() => null);
  return content ? request("PUT", `drafts/${id}`, content) : { status: 422, message: "This browser no longer has the file. Please add it again." };
}

export function fileChip(name, remove) {
  return h("span", {}, h("span", {}, name), button("×", remove, { "aria-label": `Remove ${name}`, class: "dc-once" }));
}

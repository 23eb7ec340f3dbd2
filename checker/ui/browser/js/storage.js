// Files on the phone, in IndexedDB. Where that is refused, as in some private windows, they are kept in memory.

const STORES = ["outbox", "files"];
const inMemory = Object.fromEntries(STORES.map((store) => [store, new Map()]));
let opened;

function open() {
  return (opened ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("deckcheck", 1);
    request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name, { keyPath: "id" }));
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  }));
}

async function transact(store, mode, ask) {
  try {
    const transaction = (await open()).transaction(store, mode, { durability: "strict" });
    const request = ask(transaction.objectStore(store));
    transaction.commit?.();
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } catch (error) {
    opened = null; // Safari drops the connection of a page that slept
    throw error;
  }
}

export async function put(store, record) {
  inMemory[store].set(record.id, record);
  try {
    await transact(store, "readwrite", (records) => records.put(record));
    if (inMemory[store].get(record.id) === record) inMemory[store].delete(record.id);
  } catch {
    // It stays in memory, and `isSafe` says so.
  }
}

export async function get(store, id) {
  return inMemory[store].get(id) ?? (await transact(store, "readonly", (records) => records.get(id)).catch(() => null));
}

export async function all(store) {
  const stored = await transact(store, "readonly", (records) => records.getAll()).catch(() => []);
  return [...stored.filter((record) => !inMemory[store].has(record.id)), ...inMemory[store].values()];
}

export async function remove(store, id) {
  inMemory[store].delete(id);
  await transact(store, "readwrite", (records) => records.delete(id)).catch(() => {});
}

// Whether the record would outlast a reload.
export const isSafe = (store, id) => !inMemory[store].has(id);

addEventListener("beforeunload", (leaving) => {
  if ([...inMemory.outbox.values()].some((record) => record.files.length)) leaving.preventDefault();
});

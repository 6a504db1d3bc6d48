// The page's IndexedDB, which it keeps for its workers.
//
// When WebKit's storage process dies, neither a page nor its workers can ever open a database again. A new frame can.

export const NAME = `forsale-furnace ${new URL("..", import.meta.url).pathname}`; // each copy of the site has its own
const PATIENCE = 10_000; // for a database that never answers

const result = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
  setTimeout(reject, PATIENCE);
});

// With no `create`, a database that is not there is an error.
export function open(name, create, factory = indexedDB) {
  const request = factory.open(name);
  request.onupgradeneeded = () => (create ? create(request.result) : request.transaction.abort());
  return result(request);
}

// The keys and values of each store of a database that all copies of the site once shared. It stays for the others.
export async function shared(name) {
  const database = await open(name);
  const stores = [...database.objectStoreNames].map((store) => database.transaction(store).objectStore(store));
  const rows = await Promise.all(stores.map((store) => Promise.all([store.name, result(store.getAllKeys()), result(store.getAll())])));
  database.close();
  return rows;
}

let opened, frame;

function reopen() {
  frame?.remove();
  frame = document.head.appendChild(document.createElement("iframe"));
  opened = undefined;
}

// One transaction. It gives the records at `reads` as they were before `writes`, or else all. One with no bytes is removed.
async function transact({ reads, writes = [] }) {
  const create = (database) => database.createObjectStore("files", { keyPath: "path" });
  const connection = (opened ??= open(NAME, create, frame?.contentWindow.indexedDB));
  try {
    const transaction = (await connection).transaction("files", writes.length ? "readwrite" : "readonly");
    const files = transaction.objectStore("files");
    const requests = reads?.map((path) => files.get(path)) ?? [files.getAll()];
    for (const record of writes) record.bytes ? files.put(record) : files.delete(record.path);
    await new Promise((resolve, reject) => {
      Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }).commit();
      setTimeout(reject, PATIENCE);
    });
    return requests.flatMap((request) => [request.result].flat());
  } catch (error) {
    if (error?.name !== "QuotaExceededError" && opened === connection) reopen();
    throw error;
  }
}

const JOBS = { transact, sharedFiles: async () => (await shared("forsale-furnace"))[0][2] };

// Does the jobs that storage.js asks for in this worker. `tell` hears how the storage fares.
export function serve(worker, tell) {
  worker.addEventListener("message", async (event) => {
    if (!event.data?.storage) return;
    event.stopImmediatePropagation();
    const { job, id, ...details } = event.data.storage;
    if (job === "tell") return tell(details.news);
    const answer = await JOBS[job](details).then((records) => ({ records }), (error) => ({ error: error?.name ?? "TimeoutError" }));
    worker.postMessage({ storage: { id, ...answer } });
  });
}

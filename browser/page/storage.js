// Keeps a folder of Python's files in IndexedDB, and the same in every tab.
//
// The kit writes a file by renaming a finished draft, so renames and removals are all that must be followed. Each is sent
// to the database at once, before Python shows the move. A removal shares a transaction with all that is not yet confirmed,
// so a save is never removed unless its successor is stored.

const NAME = "forsale-furnace";
const PROFILE = "data/profile.json"; // the one file that changes in place
const PATIENCE = 10_000; // for a database that never answers

export function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () => request.result.createObjectStore("files", { keyPath: "path" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    setTimeout(reject, PATIENCE);
  });
}

const isObject = (value) => value?.constructor === Object;

// What each of two tabs has changed since `base`. Where both changed one value, ours stands.
function merged(base, ours, theirs) {
  if (JSON.stringify(ours) === JSON.stringify(base)) return theirs;
  if (!isObject(ours) || !isObject(theirs)) return ours;
  const keys = Object.keys({ ...theirs, ...ours });
  return Object.fromEntries(keys.map((key) => [key, merged(base?.[key], ours[key], theirs[key])]));
}

// `tell` hears "refused", "full", and "" once all is stored again.
export async function keep(FS, root, database, tell) {
  const tab = Math.random();
  const unconfirmed = new Map(); // by path; a file that is gone has no bytes
  const sent = new WeakSet();
  const unsent = () => [...unconfirmed.values()].filter((record) => !sent.has(record));
  const { rename, unlink } = FS;
  let others, trouble, writes = 0;
  let profile; // as the database last had it

  const report = (news) => news !== (trouble ?? "") && tell((trouble = news));

  function place({ path, bytes, time }) {
    const file = `${root}/${path}`;
    if (!bytes) return FS.analyzePath(file).exists && unlink(file);
    FS.mkdirTree(file.replace(/\/[^/]*$/, ""));
    FS.writeFile(file, bytes);
    FS.utime(file, time, time);
  }

  function take(record) {
    if (unconfirmed.has(record.path)) return;
    if (record.path === PROFILE) profile = record;
    place(record);
  }

  function note(file, exists) {
    if (!file.startsWith(`${root}/`) || file.endsWith(".part")) return;
    const path = file.slice(root.length + 1);
    unconfirmed.set(path, { path, bytes: exists && FS.readFile(file), time: Date.now(), tab, write: ++writes });
  }

  // Another tab wrote the profile just before we did, and we had not yet heard of it.
  function mend(base, theirs) {
    const file = `${root}/${PROFILE}`;
    const parsed = (bytes) => JSON.parse(bytes ? new TextDecoder().decode(bytes) : "{}");
    FS.writeFile(file, JSON.stringify(merged(parsed(base?.bytes), parsed(FS.readFile(file)), parsed(theirs.bytes)), null, 2));
    note(file, true);
    store();
  }

  function store() {
    const records = unsent().some(({ bytes }) => !bytes) ? [...unconfirmed.values()] : unsent();
    if (!records.length) return;
    let transaction;
    try {
      transaction = database.transaction("files", "readwrite");
    } catch {
      // A phone closes the database of a page that has slept.
      return void open().then((opened) => ((database = opened), store()), () => report("refused"));
    }
    const files = transaction.objectStore("files");
    const replaced = records.some(({ path }) => path === PROFILE) && files.get(PROFILE);
    for (const record of records) sent.add(record), record.bytes ? files.put(record) : files.delete(record.path);
    transaction.onabort = () => {
      for (const record of records) sent.delete(record);
      report(transaction.error?.name === "QuotaExceededError" ? "full" : "refused");
    };
    transaction.oncomplete = () => {
      const [base, theirs] = [profile, replaced?.result];
      for (const record of records) {
        if (unconfirmed.get(record.path) === record) unconfirmed.delete(record.path);
        if (record.path === PROFILE) profile = record;
      }
      others?.postMessage(records.map(({ path }) => path));
      if (!unsent().length) report("");
      if (theirs && theirs.tab !== tab && (theirs.tab !== base?.tab || theirs.write !== base.write)) mend(base, theirs);
    };
    transaction.commit(); // or it would wait until Python is idle
  }

  FS.rename = (from, to) => (rename(from, to), note(from, false), note(to, true), store());
  FS.unlink = (file) => (unlink(file), note(file, false), store());

  try {
    others = new BroadcastChannel(NAME);
    others.onmessage = ({ data: paths }) => {
      const files = database.transaction("files").objectStore("files");
      for (const path of paths) files.get(path).onsuccess = ({ target }) => take(target.result ?? { path });
    };
    const all = database.transaction("files").objectStore("files").getAll();
    await new Promise((resolve, reject) => Object.assign(all, { onsuccess: resolve, onerror: reject }));
    all.result.forEach(take);
  } catch {
    report("refused");
  }
}

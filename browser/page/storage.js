// Keeps a folder of Python's files in IndexedDB, and the same in every tab.
//
// The kit writes a file by renaming a finished draft, so renames and removals are all that must be followed. Each is sent
// to the page's database at once, before Python shows the move. A removal shares a transaction with all that is not yet confirmed,
// so a save is never removed unless its successor is stored.

import { NAME } from "./database.js";

const PROFILE = "data/profile.json"; // the one file that changes in place
const CARRIED = "carried"; // its time is that of the newest file taken from the database that all copies once shared
const RETRY = 3000; // ms

const waiting = new Map();
let asked = 0;
addEventListener("message", ({ data }) => waiting.get(data?.storage?.id)?.(data.storage));

// Has the page do a job of database.js.
const ask = (job, details) => new Promise((resolve, reject) => {
  const id = ++asked;
  waiting.set(id, ({ records, error }) => (waiting.delete(id), error ? reject(error) : resolve(records)));
  postMessage({ storage: { job, id, ...details } });
});
// A failure makes the page reopen the database, so a second try may work.
const read = (reads) => ask("transact", { reads }).catch(() => ask("transact", { reads }));

// The page says "refused", "full" or "broken", and takes it back at "".
export const tell = (news) => postMessage({ storage: { job: "tell", news } });

export const stored = () => Promise.all([read().catch(() => null), ask("sharedFiles").catch(() => [])]);

const isObject = (value) => value?.constructor === Object;

// What each of two tabs has changed since `base`. Where both changed one value, ours stands.
function merged(base, ours, theirs) {
  if (JSON.stringify(ours) === JSON.stringify(base)) return theirs;
  if (!isObject(ours) || !isObject(theirs)) return ours;
  const keys = Object.keys({ ...theirs, ...ours });
  return Object.fromEntries(keys.map((key) => [key, merged(base?.[key], ours[key], theirs[key])]));
}

// It starts from what `stored` gave.
export function keep(FS, root, [own, shared]) {
  const tab = Math.random();
  const unconfirmed = new Map(); // by path; a file that is gone has no bytes
  const sent = new WeakSet();
  const unsent = () => [...unconfirmed.values()].filter((record) => !sent.has(record));
  const { rename, unlink } = FS;
  let others, trouble, retry, failures = 0, writes = 0;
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

  function note(file, exists, time = Date.now()) {
    if (!file.startsWith(`${root}/`) || file.endsWith(".part")) return;
    const path = file.slice(root.length + 1);
    unconfirmed.set(path, { path, bytes: exists && FS.readFile(file), time, tab, write: ++writes });
  }

  // Another tab wrote the profile, and we had not heard of it.
  function mend(base, theirs) {
    const file = `${root}/${PROFILE}`;
    const parsed = (bytes) => JSON.parse(bytes ? new TextDecoder().decode(bytes) : "{}");
    FS.writeFile(file, JSON.stringify(merged(parsed(base?.bytes), parsed(FS.readFile(file)), parsed(theirs.bytes)), null, 2));
    note(file, true);
  }

  async function store() {
    const records = unsent().some(({ bytes }) => !bytes) ? [...unconfirmed.values()] : unsent();
    if (!records.length) return;
    for (const record of records) sent.add(record);
    let theirs;
    try {
      [theirs] = await ask("transact", { writes: records, reads: records.some(({ path }) => path === PROFILE) ? [PROFILE] : [] });
    } catch (error) {
      for (const record of records) sent.delete(record);
      if (error === "QuotaExceededError") return report("full");
      if (++failures > 1) report("refused");
      clearTimeout(retry);
      retry = setTimeout(store, failures > 1 ? RETRY : 0);
      return;
    }
    const base = profile;
    for (const record of records) {
      if (unconfirmed.get(record.path) === record) unconfirmed.delete(record.path);
      if (record.path === PROFILE) profile = record;
    }
    failures = 0;
    others?.postMessage(records.map(({ path }) => path));
    if (!unsent().length) report("");
    if (theirs && theirs.tab !== tab && (theirs.tab !== base?.tab || theirs.write !== base.write)) mend(base, theirs), store();
  }

  // At every start, since a tab of an older version may have played on.
  function carryOver() {
    const since = own.find(({ path }) => path === CARRIED)?.time ?? 0;
    const news = shared.filter(({ path, time }) => path.startsWith("data/") && time > since);
    if (!news.length) return;
    const mark = { path: CARRIED, bytes: new Uint8Array(), time: Math.max(...news.map(({ time }) => time)) };
    for (const record of [...news, mark]) {
      if (record.path === PROFILE && profile) mend(undefined, record);
      else place(record), note(`${root}/${record.path}`, true, record.time);
    }
    store();
  }

  FS.rename = (from, to) => (rename(from, to), note(from, false), note(to, true), void store());
  FS.unlink = (file) => (unlink(file), note(file, false), void store());

  try {
    own.forEach(take);
    carryOver();
    others = new BroadcastChannel(NAME);
    others.onmessage = async ({ data: paths }) => (await read(paths)).forEach((record, at) => take(record ?? { path: paths[at] }));
  } catch {
    report("refused");
  }
}

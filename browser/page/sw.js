// Serves the site offline, one whole version at a time. It never touches the saves, which are in IndexedDB.
//
// CHECKS has a checksum for each file of the app and of JupyterLite, and PARTS says which files each needs.
// A new version is stored beside the old one, and takes over only once it is complete.

const SITE = registration.scope;
const CACHE = `${SITE} ${VERSION}`;
const PAGES = `${SITE} pages`;
const wordsFor = (url) => WORDS[pathOf(url).split(/[/.]/).find((part) => part in WORDS) ?? "en"];

const notice = (html) => new Response(
  `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
  <p style="font: 16px sans-serif">${html}`,
  { headers: { "Content-Type": "text/html" } },
);
const pathOf = (url) => decodeURIComponent(new URL(url).pathname.slice(new URL(SITE).pathname.length)).replace(/(^|\/)$/, "$1index.html");

async function stored(path) {
  const [cache, url] = [await caches.open(CACHE), SITE + path];
  let answer = await cache.match(url);
  if (answer) return answer;
  // Names in edition/ tell the content, so an older version's copy will do.
  answer = (path.startsWith("edition/") && (await caches.match(url))) || (await fetch(url, { integrity: CHECKS[path], cache: "no-cache" }));
  if (answer.redirected) answer = new Response(answer.body, answer); // some hosts drop "index.html"
  await cache.put(url, answer.clone()).catch(() => {}); // with no room, the kit still works online
  return answer;
}

async function store(part) {
  const left = [...PARTS[part]];
  const next = async () => {
    while (left.length) await stored(left.pop());
  };
  await Promise.all([next(), next(), next(), next()]);
  const kept = new Set((await (await caches.open(CACHE)).keys()).map(({ url }) => pathOf(url)));
  if (!PARTS[part].every((path) => kept.has(path))) throw new Error(`There is no room for ${part}.`);
}

const openPages = async () => (await clients.matchAll({ includeUncontrolled: true })).filter(({ url }) => url.startsWith(SITE));

async function install() {
  if (!registration.active) return; // the page says what it needs
  for (const [part, [first]] of Object.entries(PARTS)) if (await caches.match(SITE + first)) await store(part);
  // An open app asks only for edition/, and still gets its own files. JupyterLite's have no version in their names.
  if (!(await openPages()).some(({ url }) => url.startsWith(`${SITE}lite/`))) await skipWaiting();
}

async function forgetOldVersions() {
  if (registration.installing || registration.waiting) return;
  for (const name of await caches.keys()) if (name.startsWith(`${SITE} `) && ![CACHE, PAGES].includes(name)) await caches.delete(name);
}

async function answer(request) {
  const path = pathOf(request.url);
  if (CHECKS[`${path}/index.html`]) return Response.redirect(`${SITE}${path}/${new URL(request.url).search}`); // as a host would
  if (!CHECKS[path]) return path.startsWith("edition/") ? ((await caches.match(SITE + path)) ?? fetch(request)) : page(request);
  try {
    return await stored(path);
  } catch (error) {
    if (request.mode !== "navigate") throw error;
    // This version never stored the page, and the site has moved on. Offline, the update fails too.
    await registration.update();
    if (!registration.installing && !registration.waiting) throw error;
    registration.waiting?.postMessage("take-over");
    return notice(`<meta http-equiv="refresh" content="3">${wordsFor(request.url).updating}`);
  }
}

// The manual's other pages stand alone, so each is as new as the network allows.
async function page(request) {
  const [cache, url] = [await caches.open(PAGES), SITE + pathOf(request.url)];
  try {
    const answer = await fetch(request);
    if (answer.status === 200) cache.put(url, answer.clone()).catch(() => {});
    return answer;
  } catch {
    const notKept = wordsFor(request.url).not_kept.replace("{app}", `${SITE}play/`);
    return (await cache.match(url)) ?? (request.mode === "navigate" ? notice(notKept) : Response.error());
  }
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(SITE)) event.respondWith(answer(event.request));
});
addEventListener("message", (event) => event.waitUntil((async ({ data, source }) => {
  if (data === "take-over") return skipWaiting();
  for (const part of [data.part, `${data.part} ${data.language}`]) if (PARTS[part]) await store(part);
  // A page of an older version needs its files for as long as it is open.
  if (CHECKS[pathOf(data.script)] && (await openPages()).length === 1) await forgetOldVersions();
  source.postMessage(data.part);
})(event)));

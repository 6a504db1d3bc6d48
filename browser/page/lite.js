// What the kit's JupyterLab extension would ask its server, answered within JupyterLite.
import { open as openDatabase, serve, shared } from "./database.js";
import { keepOffline, tell, WORDS } from "./notices.js";

const CHOICE = "forsale-furnace language"; // as in the site's language.js
const spoken = new Map(); // each language's words, notices and code, once they are fetched
let language = "en";

function speak(code) {
  if (!spoken.has(code)) spoken.set(code, fetch(new URL(FILES[`lite-${code}.json`], import.meta.url)).then((answer) => answer.json()));
  return spoken.get(code).then((all) => (Object.assign(WORDS, all.notices), (language = code), all));
}

function wanted() {
  const wishes = [...navigator.languages.map((tag) => tag.split("-")[0]), "en"];
  try {
    wishes.unshift(localStorage.getItem(CHOICE));
  } catch {} // storage is refused
  return wishes.find((code) => FILES[`lite-${code}.json`]);
}

// A link names the English notebook. It is changed before that starts a kernel, which would take the tab's memory.
if (wanted() !== "en") history.replaceState(null, "", location.href.replace(/([?&]path=)(?=[01]\d-)/, `$1${wanted()}/`));

globalThis.forsaleFurnaceAsk = async ({ serviceManager: { contents } }, path, method, { languages }) => {
  const [name, folder] = path.split("/").reverse();
  const own = folder in languages ? folder : "en";
  if (method === "PUT") return localStorage.setItem(CHOICE, own);
  if (method === "GET") {
    const { code, words } = await speak(own);
    return { code: code[name], has_modules: false, words, language: own, wanted: wanted() };
  }
  // Removing the browser's copy uncovers the site's own.
  const copy = await contents.copy(path, path.replace(/[^/]*$/, ""));
  await contents.delete(path).catch(() => {});
  return { copy: copy.name };
};

// JupyterLab would take a relative link to the site's pages for one to a file of its own.
addEventListener("click", (event) => {
  const page = event.target.closest?.("a[href*='#site/']")?.hash.slice("#site/".length);
  if (!page) return;
  event.preventDefault();
  event.stopPropagation();
  open(new URL(`../${page}`, import.meta.url), "_blank", "noopener");
}, true);

// JupyterLite starts the kernels' workers itself.
globalThis.Worker = class extends Worker {
  constructor(...details) {
    super(...details);
    serve(this, tell);
  }
};

const NOTEBOOKS = `JupyterLite Storage - ${new URL("../lite/", import.meta.url).pathname}`;

// A copy of the site takes, once, the notebooks that all copies on this host shared. If that fails, its next start tries again.
async function carryOver() {
  if (localStorage.getItem(NOTEBOOKS)) return;
  const stores = await shared("forsale-furnace notebooks");
  const database = await openDatabase(NOTEBOOKS, (created) => stores.forEach(([name]) => created.createObjectStore(name)));
  const transaction = database.transaction([...database.objectStoreNames], "readwrite");
  database.close(); // when the transaction is over
  for (const [name, keys, values] of stores.filter(([name]) => transaction.objectStoreNames.contains(name))) {
    keys.forEach((key, at) => transaction.objectStore(name).add(values[at], key));
  }
  transaction.onerror = (event) => {
    if (event.target.error.name === "ConstraintError") event.preventDefault(); // this copy's own file stays
  };
  transaction.oncomplete = () => localStorage.setItem(NOTEBOOKS, "carried over");
}

// The page waits for this.
await Promise.allSettled([carryOver(), speak("en")]);

// Not sooner, or the rest of JupyterLite would be fetched ahead of what the notebook needs.
const timer = setInterval(() => document.querySelector(".ff-panel") && (clearInterval(timer), keepOffline("lite", language)), 1000);

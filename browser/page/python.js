// Python with the kit in it, for a worker. The app and JupyterLite's kernel both start it from here.
import { keep, open } from "./storage.js";

const KEPT = "/kept";
const address = (name) => new URL(FILES[name], import.meta.url).href; // the build gives each file a name of its own

// Python's imports cannot wait for a promise.
function fetchNow(name) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  request.open("GET", address(name), false);
  request.send();
  if (request.status !== 200) throw new Error(request.statusText);
  return new Uint8Array(request.response);
}

async function fetched(name) {
  const answer = await fetch(address(name));
  if (!answer.ok) throw new Error(`${answer.url}: ${answer.status}`);
  return answer.arrayBuffer();
}

// `tell` hears how the storage fares.
export async function startPython(parts, tell, options = {}) {
  const archives = Promise.all(parts.map((part) => fetched(`${part}.zip`)));
  // The database first, since a worker that is starting Python would not hear it answer.
  const [{ loadPyodide }, database] = await Promise.all([import(address("pyodide.mjs")), open().catch(() => null)]);
  const python = await loadPyodide({
    ...options,
    indexURL: new URL(".", address("pyodide.mjs")).href,
    stdLibURL: address("stdlib.zip"),
    packages: [],
    env: {
      FORSALE_FURNACE_SITE: new URL("..", import.meta.url).href,
      FORSALE_FURNACE_DATA: `${KEPT}/data`,
      FORSALE_FURNACE_CACHE: `${KEPT}/cache`,
    },
  });
  const keeping = keep(python.FS, KEPT, database, tell);
  for (const archive of await archives) python.unpackArchive(archive, "zip", { extractDir: SITE_PACKAGES });
  python.registerJsModule("_page", { fetchNow, partOf: (module) => LATER[module] });
  python.runPython("import forsale_page");
  await keeping;
  return python;
}

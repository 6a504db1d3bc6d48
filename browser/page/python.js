// Python with the kit in it, for a worker. The app and JupyterLite's kernel both start it from here.
import { keep, stored } from "./storage.js";

const KEPT = "/kept";
const address = (name) => new URL(FILES[name], import.meta.url).href; // the build gives each file a name of its own

// Python's imports cannot wait for a promise.
function fetchNow(name) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer", timeout: 120_000 });
  request.open("GET", address(name), false);
  request.send();
  if (request.status !== 200) throw new Error(request.statusText);
  return new Uint8Array(request.response);
}

export class BrokenDownload extends Error {}

// Pyodide only logs a download that fails, and then waits for ever. So each is watched here, and `arrived` hears its bytes.
function firstBrokenDownload(arrived) {
  const plainFetch = fetch;
  async function watch(answer) {
    if (!answer.ok) throw new Error(`${answer.url}: ${answer.status}`);
    for (let reader = answer.clone().body.getReader(), chunk; !(chunk = await reader.read()).done; ) arrived(chunk.value.length);
  }
  return new Promise((_, reject) => {
    globalThis.fetch = (...request) => {
      const answer = plainFetch(...request);
      if (`${request[0]}`.includes("/edition/")) answer.then(watch).catch(() => reject(new BrokenDownload()));
      return answer;
    };
  });
}

export const startPython = (parts, arrived, options) => Promise.race([firstBrokenDownload(arrived), start(parts, options)]);

async function start(parts, { language, ...options }) {
  const archives = Promise.allSettled(parts.map(async (part) => (await fetch(address(`${part}.zip`))).arrayBuffer()));
  const scripts = ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(address(name)));
  const [{ loadPyodide }] = await Promise.all(scripts).catch(() => Promise.reject(new BrokenDownload()));
  const python = await loadPyodide({
    ...options,
    indexURL: new URL(".", address("pyodide.mjs")).href,
    stdLibURL: address("stdlib.zip"),
    packages: [],
    env: {
      ...(language && { FORSALE_FURNACE_LANGUAGE: language }),
      FORSALE_FURNACE_SITE: new URL("..", import.meta.url).href,
      FORSALE_FURNACE_DATA: `${KEPT}/data`,
      FORSALE_FURNACE_CACHE: `${KEPT}/cache`,
    },
  });
  for (const { value } of await archives) python.unpackArchive(value, "zip", { extractDir: SITE_PACKAGES });
  python.registerJsModule("_page", { fetchNow, partOf: (module) => LATER[module] });
  python.runPython("import forsale_page");
  keep(python.FS, KEPT, await stored());
  return python;
}

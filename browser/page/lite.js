// What the kit's JupyterLab extension would ask its server, answered within JupyterLite.
import { keepOffline, say, WORDS } from "./notices.js";

globalThis.forsaleFurnaceAsk = async ({ serviceManager: { contents } }, { context: { path } }, method, { code }) => {
  if (method === "GET") return { code: code[path.split("/").pop()], has_modules: false };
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

try {
  new BroadcastChannel("forsale-furnace-storage").onmessage = ({ data }) => say(WORDS[data]);
} catch {
  say(WORDS.refused);
}
// Not sooner, or the rest of JupyterLite would be fetched ahead of what the notebook needs.
const timer = setInterval(() => document.querySelector(".ff-panel") && (clearInterval(timer), keepOffline("lite")), 1000);

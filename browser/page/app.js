// The app's page. Until Python is there, it shows a copy of the menu, and remembers what is chosen on it.
import "../../forsale_furnace/cli/static/labextensions/forsale-furnace/older_safari.js";
import "./app.css";
import { serve } from "./database.js";
import { again, keepOffline, said, say, tell, WORDS } from "./notices.js";
import { connect } from "./widgets.js";

const [waiting, place, bar, status, busy] = ["waiting", "rendered_cells", "bar", "status", "busy"].map((id) => document.getElementById(id));
let [arrived, chosen, isStarting, timer, stall, hasStalled] = [0];
const language = document.documentElement.lang;
Object.assign(WORDS, JSON.parse(document.getElementById("words").text));
const STALL = 20_000; // ms without a byte

function showProgress() {
  const share = Math.min(1, arrived / Number(bar.dataset.bytes));
  bar.value = isStarting ? 0.9 : 0.7 * share;
  const step = share < 1 && !navigator.serviceWorker?.controller ? said("downloading", { percent: Math.floor(100 * share) }) : WORDS.starting;
  const next = chosen ? said("opening", { name: chosen.querySelector(".ff-caption").textContent }) : location.hash ? WORDS.returning : WORDS.choose;
  status.textContent = said("sentences", { first: step, then: next });
}

function watchDownload() {
  clearTimeout(stall);
  if (hasStalled) (hasStalled = false), tell("");
  if (!isStarting && arrived < Number(bar.dataset.bytes)) stall = setTimeout(() => ((hasStalled = true), tell("stalled")), STALL);
}

waiting.onclick = ({ target }) => {
  if (!target.closest(".ff-choice")) return;
  chosen?.classList.remove("ff-picked");
  (chosen = target.closest(".ff-choice")).classList.add("ff-picked");
  history.replaceState(null, "", location.pathname + location.search);
  showProgress();
};

showProgress();
watchDownload();
const worker = new Worker(new URL(FILES["worker.js"], import.meta.url), { type: "module", name: language });
serve(worker, tell);
const show = connect(worker, (unanswered) => {
  if (unanswered) timer ??= setTimeout(() => (busy.textContent = WORDS.busy), 1000);
  else [timer, busy.textContent] = [clearTimeout(timer), ""];
});

const broke = () => (worker.terminate(), clearTimeout(stall), tell("broken"));
const fail = (cause) => (clearTimeout(stall), say(said("failed", { cause: cause.trim().split("\n").at(-1) }), WORDS.reload, again));

worker.onerror = (error) => waiting.isConnected && (error.message ? fail(error.message) : broke());
worker.addEventListener("message", async ({ data }) => {
  if (data.arrived || data.starting) (arrived += data.arrived ?? 0), (isStarting ||= data.starting), showProgress(), watchDownload();
  if (data.broken) broke();
  if (data.failed) fail(data.failed);
  if (!data.root) return;
  await show(data.root, place);
  const tile = () => place.querySelector(`.ff-app > .ff-table ${chosen ? `[data-key="${chosen.dataset.key}"]` : ".ff-choice"}`);
  while (!tile()) await new Promise((resolve) => setTimeout(resolve, 10));
  if (chosen) tile().click();
  waiting.remove();
  document.getElementById("waiting-style").remove();
  // Safari and others clear a site's storage to make room, unless it is asked for. Only an installed app may ask unseen.
  if (matchMedia("(display-mode: standalone)").matches) navigator.storage?.persist?.();
  keepOffline("play", language);
});

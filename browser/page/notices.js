// What the page itself has to say, in the app and in JupyterLite.
import { NAME } from "./database.js";

export const WORDS = {}; // each page fills in its language's, from words.py

export const said = (key, fields) => WORDS[key].replace(/{(\w+)}/g, (_, field) => fields[field]);

let notice;

// With no words, it takes the last one away.
export function say(words, caption = WORDS.ok, action = () => say()) {
  notice?.remove();
  if (!words) return;
  notice = Object.assign(document.createElement("div"), { className: "ff-notice", role: "alert", textContent: words });
  notice.style.cssText = `position: fixed; z-index: 10000; inset: 8px 0 auto; display: flex; gap: 12px; align-items: center;
    width: min(560px, 94%); margin: 0 auto; padding: 10px 14px; box-sizing: border-box; border: 2px solid #d55e00; border-radius: 10px;
    background: #fbf6e9; color: #2b2622; font: 14px/1.4 Helvetica, Arial, sans-serif; overflow-wrap: anywhere; box-shadow: 0 4px 18px rgb(0 0 0 / 35%)`;
  const button = Object.assign(document.createElement("button"), { textContent: caption, onclick: action });
  button.style.cssText = "flex: none; min-width: 44px; min-height: 44px; border: 0; border-radius: 8px; background: #0072b2; color: #fff; cursor: pointer";
  notice.append(button);
  (document.fullscreenElement ?? document.querySelector(".ff-board[popover]") ?? document.body).append(notice);
}

// The page that was fetched may be older than the site, so it is fetched afresh.
export const again = () => fetch(location.href, { cache: "reload", signal: AbortSignal.timeout(3000) }).finally(() => location.reload());

export const tell = (news) => (["broken", "stalled"].includes(news) ? say(WORDS[news], WORDS.retry, again) : say(WORDS[news]));

// Good news takes no click, and goes by itself.
function mentionOnce(key, words) {
  if (localStorage.getItem(key)) return;
  localStorage.setItem(key, "said");
  const mention = Object.assign(document.createElement("div"), { className: "ff-mention", role: "status", textContent: words });
  mention.style.cssText = `position: fixed; z-index: 9999; inset: 54px 0 auto; width: fit-content; margin: 0 auto; padding: 6px 14px;
    border-radius: 16px; background: #2b2622; color: #fbf6e9; outline: 1px solid; font: 14px Helvetica, Arial, sans-serif; pointer-events: none`;
  setTimeout(() => mention.remove(), 6000);
  document.body.append(mention);
}

// Has the service worker store a part of the site, and what a language adds. A browser that has none stays online.
export async function keepOffline(part, language) {
  try {
    await navigator.serviceWorker.register(new URL("../sw.js", import.meta.url));
    const { active } = await navigator.serviceWorker.ready;
    navigator.serviceWorker.onmessage = ({ data }) => {
      document.documentElement.dataset.offline = data;
      mentionOnce(`${NAME} ${part} offline`, WORDS.offline);
    };
    active.postMessage({ part, language, script: import.meta.url });
  } catch {}
}

// The app's Python, beside the page so that the page never freezes.
import { startPython } from "./python.js";

// Counts the large downloads, Pyodide's own among them.
const plainFetch = fetch;
globalThis.fetch = async (...request) => {
  const answer = await plainFetch(...request);
  const reader = answer.clone().body.getReader();
  (async () => {
    for (let chunk; !(chunk = await reader.read()).done; ) postMessage({ arrived: chunk.value.length });
  })().catch(() => {});
  return answer;
};

let answering; // the id of the page's message
const post = (message, buffers) => postMessage({ message, buffers, answering });

try {
  const python = await startPython(["kit"], (storage) => postMessage({ storage }));
  postMessage({ starting: true });
  const app = python.pyimport("forsale_app");
  const receive = app.receive;
  onmessage = ({ data: { id, message, buffers } }) => {
    answering = id;
    try {
      receive(message, buffers);
    } catch (error) {
      if (error.type) throw error; // Python's own, which it survives
      postMessage({ failed: String(error) });
    } finally {
      answering = undefined;
      postMessage({ answered: id });
    }
  };
  postMessage({ root: app.start(post) });
} catch (error) {
  postMessage({ failed: String(error) });
}

// The app's Python, beside the page so that the page never freezes.
import { BrokenDownload, startPython } from "./python.js";

let answering; // the id of the page's message
const post = (message, buffers) => postMessage({ message, buffers, answering });

try {
  const parts = name === "en" ? ["kit"] : ["kit", name]; // the worker is named for its language
  const python = await startPython(parts, (arrived) => postMessage({ arrived }), { language: name });
  postMessage({ starting: true });
  const app = python.pyimport("forsale_app");
  const receive = app.receive;
  onmessage = ({ data: { id, message, buffers } }) => {
    if (!message) return; // the database's answer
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
  postMessage(error instanceof BrokenDownload ? { broken: true } : { failed: String(error) });
}

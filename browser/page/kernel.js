// JupyterLite's kernel takes this for Pyodide, and so gets the same kit and the same saves as the app.
import { startPython } from "./python.js";

// The kernel's own messages are JupyterLite's, so news of the storage goes round them.
const tell = (news) => new BroadcastChannel("forsale-furnace-storage").postMessage(news);

export async function loadPyodide(options) {
  const python = await startPython(["kit", "kernel"], tell, options);
  python.runPython("import forsale_kernel");
  return python;
}

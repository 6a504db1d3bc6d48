// JupyterLite's kernel takes this for Pyodide, and so gets the same kit and the same saves as the app.
import { BrokenDownload, startPython } from "./python.js";
import { tell } from "./storage.js";

export async function loadPyodide(options) {
  try {
    const python = await startPython(["kit", "kernel"], () => {}, options);
    python.runPython("import forsale_kernel");
    return python;
  } catch (error) {
    if (error instanceof BrokenDownload) tell("broken");
    throw error;
  }
}

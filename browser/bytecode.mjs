// Usage: node bytecode.mjs FOLDER MODULE...
// Runs bytecode.py in Pyodide, since only that Python can write its bytecode.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [folder, ...modules] = process.argv.slice(2);
// A traceback's columns would add a tenth or more to the size.
const python = await loadPyodide({ env: { FORSALE_FURNACE_SITE: "/", MODULES: modules.join(" "), PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/stage", folder);
try {
  python.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf-8"));
} catch (error) {
  console.error(error.message); // left to Node, it would come with a megabyte of Pyodide's source
  process.exitCode = 1;
}

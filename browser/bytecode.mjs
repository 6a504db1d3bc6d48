// Usage: node bytecode.mjs FOLDER MODULE...
// Imports the modules and the kit in Pyodide, and leaves in FOLDER the bytecode of all that they load, the standard library's too.
import { loadPyodide } from "pyodide";

const [folder, ...modules] = process.argv.slice(2);
const python = await loadPyodide({ env: { FORSALE_FURNACE_SITE: "/" } });
python.mountNodeFS("/stage", folder);
python.globals.set("modules", python.toPy(modules));
python.runPython(`
import contextlib, importlib, importlib.util, marshal, pathlib, sys, sysconfig, types, zipimport

sys.path[:0] = map(str, pathlib.Path("/stage/parts").iterdir())
sys.modules["_page"] = types.SimpleNamespace(partOf=lambda module: None)
stdlib = next(path for path in sys.path if path.endswith(".zip"))

def write(path, code):
    pathlib.Path(path).write_bytes(importlib.util.MAGIC_NUMBER + b"\\1" + bytes(11) + marshal.dumps(code))  # never checked

def compiled(loader, source, path, compile_it=importlib.machinery.SourceFileLoader.source_to_code, **options):
    write(path + "c", code := compile_it(loader, source, path, **options))
    return code

importlib.machinery.SourceFileLoader.source_to_code = compiled
for module in modules:
    importlib.import_module(module)
kit = pathlib.Path("/stage/parts/kit")
for path in sorted(kit.glob("forsale_*/*/**/*.py")):
    if "cli" not in path.parts:
        with contextlib.suppress(ModuleNotFoundError):  # one that needs the full kit
            importlib.import_module(".".join(path.relative_to(kit).with_suffix("").parts).removesuffix(".__init__"))
for module in list(sys.modules.values()):
    if (path := getattr(module, "__dict__", {}).get("__file__") or "").startswith(stdlib):
        source = pathlib.Path(path.replace(stdlib, "/stage/stdlib"))
        write(f"{source}c", compile(source.read_bytes(), path, "exec", dont_inherit=True, optimize=2 * (source.parts[3] not in ("pyodide", "_pyodide"))))
pathlib.Path("/stage/site-packages").write_text(sysconfig.get_path("purelib"))
`);

"""Run the notebooks and save them in place, with the same bytes each time.

python scripts/rebuild_notebooks.py [NAME...]

A name is any part of a file's name, such as `10` or `for-sale`, or the path of a notebook.
"""

import argparse
import hashlib
import os
import re
import sys
import tempfile
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

FOLDER = Path(__file__).resolve().parents[1] / "notebooks"
MOST_BYTES = 500_000
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
ONE_DEAL = "__import__('secrets').randbelow = lambda _: 7"  # a board without a seed has the same picture each time
# Links and the app's addresses name the text above these calls, so its id must outlast a change of its words.
LINKED = re.compile(r'^fw\.(?:lesson\("(.*?)"|(guided_game|quiz|player_aid|progress|refresher)\()', re.MULTILINE)
# Without the version of Python, which differs from one machine to the next.
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"file_extension": ".py", "name": "python", "pygments_lexer": "ipython3"},
}


def notebooks_named(names: list[str]) -> list[Path]:
    every = sorted(FOLDER.glob("*.ipynb"))
    chosen: list[Path] = []
    for name in names:
        found = [Path(name)] if Path(name).is_file() else [path for path in every if name in path.name]
        if not found:
            sys.exit(f"No notebook in {FOLDER} has {name!r} in its name.")
        chosen += found
    return list(dict.fromkeys(chosen)) if names else every


def kernel_settings(scratch: str) -> dict[str, str]:
    return {"FORSALE_FURNACE_DATA": str(Path(scratch, "data")), "TQDM_DISABLE": "1", "PYTHONHASHSEED": "0"}


def execute(path: Path) -> NotebookNode:
    """Run a notebook in an empty folder, so that it neither sees nor leaves saved games or other files."""
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as scratch:
        client = NotebookClient(
            notebook,
            kernel_name="python3",
            timeout=900,
            startup_timeout=180,
            extra_arguments=["--log-level=ERROR", f"--IPKernelApp.exec_lines={ONE_DEAL}"],
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            resources={"metadata": {"path": scratch}},
        )
        client.execute(env=os.environ | kernel_settings(scratch))
    return notebook


def complaints(outputs: list[NotebookNode]) -> str:
    """What a cell wrote to stderr, a word of compiling aside. A widget's callback that fails shows only there."""
    said = "".join(output.text for output in outputs if output.get("name") == "stderr")
    return "\n".join(line for line in said.splitlines() if line.strip() and not line.startswith("Compiling fast code"))


def lasting(output: NotebookNode) -> bool:
    """Whether a reader without a kernel should see it: not a word of compiling, nor a widget with no still picture."""
    kinds = set(output.get("data", ()))
    return output.get("name") != "stderr" and not (WIDGET_VIEW in kinds and kinds <= {WIDGET_VIEW, "text/plain"})


def _settled(outputs: list[NotebookNode]) -> list[NotebookNode]:
    for output in outputs:
        if not lasting(output):
            print(f"  left out: {(output.get('text') or output.data.get('text/plain', '')).strip()[:300]}")
    kept = list(filter(lasting, outputs))
    for output in kept:
        output.get("data", {}).pop(WIDGET_VIEW, None)
    return kept


def settle(notebook: NotebookNode) -> None:
    """Remove all that would differ between two runs."""
    notebook.metadata = nbformat.from_dict(METADATA)
    notebook.nbformat_minor = 5
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]}/{cell.source}".encode()).hexdigest()[:8]
        for key in "execution", "trusted", "collapsed", "scrolled":
            cell.metadata.pop(key, None)
        # Against slips. Code that is on show is there to be changed.
        cell.metadata.deletable = False
        if cell.cell_type == "markdown" or cell.metadata.get("jupyter", {}).get("source_hidden"):
            cell.metadata.editable = False
        if cell.cell_type == "code":
            cell.outputs = _settled(cell.outputs)
    for text, below in pairwise(notebook.cells):
        if call := LINKED.search(below.source):
            text.id = re.sub("[._]", "-", call[1] or call[2])


def rebuild(path: Path) -> bool:
    started = time.perf_counter()
    try:
        notebook = execute(path)
    except CellExecutionError as error:
        print(f"{path.name}: a cell failed, so the file is as it was.\n{error}", file=sys.stderr)
        return False
    if said := complaints([output for cell in notebook.cells for output in cell.get("outputs", ())]):
        print(f"{path.name}: a cell wrote to stderr, so the file is as it was.\n{said}", file=sys.stderr)
        return False
    settle(notebook)
    content = (nbformat.writes(notebook) + "\n").encode()
    news = "unchanged" if content == path.read_bytes() else "written"
    path.write_bytes(content)
    print(f"{path.name}: {news}, {len(content) / 1000:.0f} KB, {time.perf_counter() - started:.1f} s")
    if len(content) > MOST_BYTES:
        print(f"{path.name} is over the limit of {MOST_BYTES // 1000} KB.", file=sys.stderr)
    return len(content) <= MOST_BYTES


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME")
    rebuilt = [rebuild(path) for path in notebooks_named(parser.parse_args().names)]
    return 0 if all(rebuilt) else 1


if __name__ == "__main__":
    sys.exit(main())

"""Run the notebooks and save them in place, with the same bytes each time.

python -m scripts.rebuild_notebooks [NAME...]

A name is any part of a file's name, such as `10` or `for-sale`, or the path of a notebook.
Each translation is made anew from the English notebook and the catalogue.
"""

import argparse
import hashlib
import os
import re
import sys
import tempfile
import time
from collections import Counter
from copy import deepcopy
from itertools import pairwise
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from forsale_furnace.cli.course_folder import in_language
from forsale_furnace.rules.language import ENGLISH, VARIABLE, catalogue, languages, switch_notice
from scripts.catalogue import WORDS_IN_CODE

FOLDER = Path(__file__).resolve().parents[1] / "notebooks"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
ONE_DEAL = "__import__('secrets').randbelow = lambda _: 7"  # a board without a seed has the same picture each time
# Links and the app's addresses name the text above these calls, so its id must outlast a change of its words.
LINKED = re.compile(r'^fw\.(?:lesson\("(.*?)"|(guided_game|quiz|player_aid|progress|refresher)\()', re.MULTILINE)
# A translation's only code of its own. It makes the notebook whole wherever it is run.
SPEAK = '# {name}\nimport os\n\n_ = os.environ.setdefault("{variable}", "{code}")'
_COMPILING = "Compiling fast code ({name}). This is done once, and takes up to a minute."
COMPILING = tuple(catalogue(code).gettext(_COMPILING).partition("{")[0] for code in languages())
# Without the version of Python, which differs from one machine to the next.
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"file_extension": ".py", "name": "python", "pygments_lexer": "ipython3"},
}


def most_bytes(path: Path) -> int:
    """Return a notebook's limit. A translation's is higher, since Japanese letters make the same pictures larger."""
    return 600_000 if path.parent.name in languages() else 500_000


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


def translated(english: NotebookNode, code: str) -> NotebookNode:
    """Return a notebook with its prose from the catalogue. Cells keep their ids, so links lead to the same places."""
    notebook, anchors = deepcopy(english), {}
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            before, cell.source = cell.source, catalogue(code).gettext(cell.source)
            anchors |= dict(zip(_anchors(before), _anchors(cell.source), strict=True))
        else:
            cell.source = WORDS_IN_CODE.sub(lambda words: catalogue(code).gettext(words[0]), cell.source)
    for cell in notebook.cells:
        cell.source = re.sub(r"\]\(#[\w-]+\)", lambda link: anchors[link[0]], cell.source)
    speak = SPEAK.format(name=languages()[code], variable=VARIABLE, code=code)
    hidden = {"jupyter": {"source_hidden": True}}
    notebook.cells.insert(0, nbformat.v4.new_code_cell(speak, id="language", metadata=hidden))
    notebook.cells.append(nbformat.v4.new_markdown_cell(switch_notice(code), id="notice"))
    return notebook


def _anchors(markdown: str) -> list[str]:
    return [f"](#{heading.replace(' ', '-')})" for heading in re.findall("^#+ (.*)", markdown, re.MULTILINE)]


def execute(notebook: NotebookNode) -> None:
    """Run a notebook in an empty folder, so that it neither sees nor leaves saved games or other files."""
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


def complaints(outputs: list[NotebookNode]) -> str:
    """What a cell wrote to stderr, a word of compiling aside. A widget's callback that fails shows only there."""
    said = "".join(output.text for output in outputs if output.get("name") == "stderr")
    return "\n".join(line for line in said.splitlines() if line.strip() and not line.startswith(COMPILING))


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
    for cell in notebook.cells:
        for key in "execution", "trusted", "collapsed", "scrolled":
            cell.metadata.pop(key, None)
        # Against slips. Code that is on show is there to be changed.
        cell.metadata.deletable = False
        if cell.cell_type == "markdown" or cell.metadata.get("jupyter", {}).get("source_hidden"):
            cell.metadata.editable = False
        if cell.cell_type == "code":
            cell.outputs = _settled(cell.outputs)


def name_cells(notebook: NotebookNode) -> None:
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]}/{cell.source}".encode()).hexdigest()[:8]
    for text, below in pairwise(notebook.cells):
        if call := LINKED.search(below.source):
            text.id = re.sub("[._]", "-", call[1] or call[2])


def rebuild(english: Path, code: str = ENGLISH) -> bool:
    started, path = time.perf_counter(), in_language(english, code)
    notebook = nbformat.read(english, as_version=4)
    name_cells(notebook)
    if code != ENGLISH:
        notebook = translated(notebook, code)
    try:
        execute(notebook)
    except CellExecutionError as error:
        print(f"{path.name}: a cell failed, so the file is as it was.\n{error}", file=sys.stderr)
        return False
    if said := complaints([output for cell in notebook.cells for output in cell.get("outputs", ())]):
        print(f"{path.name}: a cell wrote to stderr, so the file is as it was.\n{said}", file=sys.stderr)
        return False
    settle(notebook)
    content = (nbformat.writes(notebook) + "\n").encode()
    news = "unchanged" if path.exists() and content == path.read_bytes() else "written"
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    print(f"{path.name} ({code}): {news}, {len(content) / 1000:.0f} KB, {time.perf_counter() - started:.1f} s")
    if len(content) > most_bytes(path):
        print(f"{path.name} is over the limit of {most_bytes(path) // 1000} KB.", file=sys.stderr)
    return len(content) <= most_bytes(path)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--language", choices=languages(), help="default: all")
    args = parser.parse_args()
    os.environ.pop(VARIABLE, None)  # or it would overrule the notebooks
    codes = [args.language] if args.language else languages()
    rebuilt = [rebuild(path, code) for path in notebooks_named(args.names) for code in codes]
    return 0 if all(rebuilt) else 1


if __name__ == "__main__":
    sys.exit(main())

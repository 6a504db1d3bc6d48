"""How the notebooks are saved, and that the check of them can fail."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from scripts import rebuild_notebooks

ROOT = Path(__file__).parents[2]
CLICKS = [
    "panel = Panel()\npanel.button('Ours', lambda: {}).click()",
    "button = ipywidgets.Button()\nbutton.on_click(lambda _: {})\nbutton.click()",
    "slider = ipywidgets.IntSlider()\nPanel().watch(slider, lambda: {}).value = 1",
]


def test_a_callback_that_raises_fails_its_cell(tmp_path):
    sources = ["import ipywidgets\nfrom forsale_widgets.common.panel import Panel"]
    sources += [click.format(action) for action in ("None", "1 / 0") for click in CLICKS]
    cells = [nbformat.v4.new_code_cell(source, execution_count=n) for n, source in enumerate(sources, 1)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path := tmp_path / "clicks.ipynb")
    shutil.copy(ROOT / "conftest.py", tmp_path)
    nbval = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-q", "-o", f"pythonpath='{ROOT}'", path]
    printed = subprocess.run(nbval, cwd=tmp_path, capture_output=True, text=True).stdout
    assert printed.startswith("....FFF"), printed
    assert not rebuild_notebooks.rebuild(path)


def test_a_rebuilt_notebook_keeps_only_what_is_the_same_each_time(tmp_path):
    source = (
        "import sys, random, ipywidgets\nfrom forsale_widgets.common.panel import Panel\n"
        "print('Compiling fast code (', random.random(), file=sys.stderr)\ndisplay(ipywidgets.IntProgress())\nPanel()"
    )
    path, results = tmp_path / "sample.ipynb", []
    for _ in range(2):
        nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)]), path)
        assert rebuild_notebooks.rebuild(path)
        results.append(path.read_bytes())
    assert results[0] == results[1]
    (output,) = nbformat.read(path, 4).cells[0].outputs
    assert set(output.data) == {"text/html", "text/plain"}


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/**/[0-9]*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_is_saved_as_the_rebuild_leaves_it(path):
    notebook = nbformat.read(path, 4)
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code"), "Run `make notebooks`."
    rebuild_notebooks.settle(notebook)
    if path.parent.name == "notebooks":
        rebuild_notebooks.name_cells(notebook)
    assert notebook == nbformat.read(path, 4), "Run `make notebooks`."
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any('<img src="data:' in data.get("text/html", "") for data in shown), "An untrusted copy shows no picture."
    assert "commandlinker" not in path.read_text(encoding="utf-8"), "Such a button raises a dialog."
    prose = [re.sub("`.*?`", "", cell.source) for cell in notebook.cells if cell.cell_type == "markdown"]
    assert not [text for text in prose if text.count("$") > 1], "Jupyter typesets what stands between two $."
    assert path.stat().st_size <= rebuild_notebooks.most_bytes(path)

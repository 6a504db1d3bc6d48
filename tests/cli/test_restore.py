"""Putting the kit's cells back into a notebook, and when one may start by itself."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from forsale_furnace.cli.course_folder import restore
from forsale_furnace.cli.lab_extension import has_modules
from forsale_furnace.storage.edition import shipped_notebooks

OURS = next(path for path in shipped_notebooks() if path.name.startswith("03")).read_bytes()


def restored(tmp_path, change):
    notebook = nbformat.reads(OURS.decode(), 4)
    change(notebook.cells)
    nbformat.write(notebook, path := tmp_path / "03.ipynb")
    before, copy = path.read_bytes(), restore(path, OURS)
    assert copy is None or copy.read_bytes() == before
    nbformat.validate(after := nbformat.read(path, 4))
    return [(cell.cell_type, cell.source) for cell in after.cells], copy


KITS = [(cell.cell_type, cell.source) for cell in nbformat.reads(OURS.decode(), 4).cells]


def test_slips_are_undone_and_the_users_cells_stay_in_their_places(tmp_path):
    def change(cells):
        cells[2] = new_markdown_cell(cells[2].source)  # the key `m`
        cells[3:3] = [new_markdown_cell("My note"), new_code_cell("1 + 1"), new_code_cell("")]
        cells.insert(0, new_code_cell("first"))
        del cells[-3]
        cells[-1], cells[-2] = cells[-2], cells[-1]

    cells, copy = restored(tmp_path, change)
    assert cells == [("code", "first"), *KITS[:3], ("markdown", "My note"), ("code", "1 + 1"), *KITS[3:]]
    assert copy is None


def test_a_changed_cell_of_the_kits_is_kept_in_a_copy_each_time(tmp_path):
    results = [restored(tmp_path, lambda cells, n=n: cells[2].update(source=f"mine = {n}")) for n in (1, 2)]
    assert [(cells, copy.name) for cells, copy in results] == [(KITS, "03-yours-1.ipynb"), (KITS, "03-yours-2.ipynb")]


def test_an_older_notebook_without_locks_is_replaced_and_kept(tmp_path):
    def as_released(cells):
        cells[0] = new_markdown_cell("An older title")
        for cell in cells:
            cell.metadata.clear()

    cells, copy = restored(tmp_path, as_released)
    assert (cells, copy.name) == (KITS, "03-yours-1.ipynb")


@pytest.mark.parametrize(
    ("name", "may_stand_in"),
    [("altair.py", True), ("pandas/__init__.py", True), ("x.pyc", True), ("deck.csv", False), ("old/bot.py", False)],
)
def test_a_folder_with_modules_is_told_from_one_without(tmp_path, name, may_stand_in):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).touch()
    assert has_modules(tmp_path) is may_stand_in

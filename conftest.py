"""Makes nbval run and compare the notebooks as `make notebooks` runs and saves them."""

import os
import tempfile
from functools import partial
from unittest import mock

import nbval.plugin
import pytest
from nbval.kernel import RunningKernel

from scripts.rebuild_notebooks import complaints, kernel_settings, lasting


class ScratchKernel(RunningKernel):
    def __init__(self, kernel_name, cwd, startup_timeout):
        self._scratch = tempfile.TemporaryDirectory()
        with mock.patch.dict(os.environ, kernel_settings(self._scratch.name)):
            super().__init__(kernel_name, self._scratch.name, startup_timeout)

    def stop(self):
        super().stop()
        self._scratch.cleanup()


def compare_text(cell, new, saved):
    """Pictures differ with a machine's fonts, so of each output only its text is compared."""
    if said := complaints(new):
        cell.comparison_traceback = ["The cell wrote to stderr:", said]
        return False
    new = [output for output in new if lasting(output)]
    pictures = {kind for output in (*new, *saved) for kind in output.get("data", ()) if kind != "text/plain"}
    return type(cell).compare_outputs(cell, new, saved, (*cell.parent.skip_compare, *pictures))


def pytest_configure():
    nbval.plugin.RunningKernel = ScratchKernel


def pytest_itemcollected(item: pytest.Item):
    if isinstance(item, nbval.plugin.IPyNbCell):
        item.compare_outputs = partial(compare_text, item)

"""How the tests start kernels, and how nbval compares notebooks with what `make notebooks` saved."""

import json
import os
import sys
import tempfile
from functools import partial
from pathlib import Path
from unittest import mock

import nbval.plugin
import pytest
from jupyter_client import KernelManager
from nbval.kernel import RunningKernel

# The tests are in English, whatever their user has chosen and the system prefers.
os.environ.pop("FORSALE_FURNACE_LANGUAGE", None)
os.environ.update(LANGUAGE="en", FORSALE_FURNACE_DATA=str(Path(tempfile.gettempdir(), "forsale-furnace-tests")))

from scripts.rebuild_notebooks import complaints, kernel_settings, lasting

# Jupyter picks a kernel's ports before the kernel binds them, and among a run's many kernels one may lose a port.
# Socket files cannot clash, but their paths must be short, which a Mac's temporary folder is not.
TRANSPORT = "ipc" if sys.platform == "linux" else "tcp"


class ScratchKernel(RunningKernel):
    def __init__(self, kernel_name, cwd, startup_timeout):
        self._scratch = tempfile.TemporaryDirectory()
        manager = partial(KernelManager, transport=TRANSPORT, connection_file=f"{self._scratch.name}/kernel.json")
        with (
            mock.patch.dict(os.environ, kernel_settings(self._scratch.name)),
            mock.patch("nbval.kernel.KernelManager", manager),
        ):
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


def pytest_configure(config: pytest.Config):
    nbval.plugin.RunningKernel = ScratchKernel
    folder = tempfile.TemporaryDirectory()
    config.add_cleanup(folder.cleanup)
    for server in "jupyter_server_config", "voila":
        Path(folder.name, f"{server}.json").write_text(json.dumps({"KernelManager": {"transport": TRANSPORT}}))
    os.environ["JUPYTER_CONFIG_PATH"] = os.environ["JUPYTER_RUNTIME_DIR"] = folder.name


def pytest_itemcollected(item: pytest.Item):
    if isinstance(item, nbval.plugin.IPyNbCell):
        item.compare_outputs = partial(compare_text, item)

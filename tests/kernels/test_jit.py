"""The kernels' cache never serves stale code, and no trouble with it costs more than time."""

import importlib
import sys

import pytest

SOURCES = {
    "toy_numbers": "import numpy as np\nSTEP = 1\nTABLE = np.array([10, 20])\n",
    "toy_helper": (
        "import toy_numbers\nfrom toy_numbers import TABLE\nfrom forsale_furnace.kernels.jit import njit\n"
        "@njit\ndef helper(n, scale=1): return scale * n + toy_numbers.STEP + TABLE[0]\n"
    ),
    "toy_kernel": (
        "from toy_helper import helper\nfrom forsale_furnace.kernels.jit import njit\n"
        "@njit\ndef kernel(n): return 2 * helper(n)\n"
    ),
}


@pytest.fixture
def start(tmp_path, monkeypatch, capsys):
    """Imports a toy kernel afresh, and gives its answer, whether that came from the cache, and what it said."""
    for name, source in SOURCES.items():
        (tmp_path / f"{name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setenv("FORSALE_FURNACE_CACHE", str(tmp_path / "cache"))

    def start():
        monkeypatch.setattr("forsale_furnace.kernels.jit._Cache.announced", set())
        kernel = importlib.import_module("toy_kernel").kernel
        answer, said = kernel(5), capsys.readouterr()
        for name in SOURCES:
            del sys.modules[name]
        assert said.out == ""
        return answer, bool(kernel.stats.cache_hits), said.err

    return start


def test_a_first_compile_speaks_once_and_a_warm_start_is_silent(start):
    answer, cached, said = start()
    assert (answer, cached, said.count("Compiling")) == (32, False, 1)
    assert start() == (32, True, "")


@pytest.mark.parametrize(
    ("name", "old", "new", "answer"),
    [
        ("toy_helper", "* n +", "* n -", 28),
        ("toy_helper", "scale=1", "scale=2", 42),
        ("toy_numbers", "STEP = 1", "STEP = 2", 34),
        ("toy_numbers", "[10,", "[30,", 72),
    ],
)
def test_an_edit_in_another_file_is_noticed(start, tmp_path, name, old, new, answer):
    start()
    (tmp_path / f"{name}.py").write_text(SOURCES[name].replace(old, new))
    assert start()[:2] == (answer, False)


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:900] + bytes(255 - x for x in b[900:910]) + b[910:]])
def test_a_damaged_cache_is_mended(start, tmp_path, damage):
    start()
    for path in (tmp_path / "cache").rglob("*.bin"):
        path.write_bytes(damage(path.read_bytes()))
    assert start()[:2] == (32, False)
    assert start()[:2] == (32, True)


def test_a_cache_that_cannot_be_written_costs_only_time(start, tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be")
    assert start()[:2] == start()[:2] == (32, False)
    assert not list(tmp_path.rglob("__pycache__"))


@pytest.mark.parametrize(
    "internal",
    [
        "forsale_furnace.kernels.jit._internals",
        "forsale_furnace.kernels.jit.fingerprint",
        "forsale_furnace.kernels.jit._Cache.__init__",
        "numba.core.compiler.CompileResult._rebuild",
        "numba.core.codegen.JITCPUCodegen.magic_tuple",
    ],
)
def test_a_change_in_numbas_internals_is_only_a_miss(start, monkeypatch, internal):
    start()
    monkeypatch.setattr(internal, None)
    assert start()[:2] == (32, False)

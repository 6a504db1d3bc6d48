"""What the For Sale experts look up is built once, and no trouble with its cache costs more than time."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from forsale_furnace.kernels.forsale.search import lookups


@pytest.fixture
def lookup(tmp_path, monkeypatch):
    """Fetches a small lookup as a new process would, and says whether it had to be built."""
    monkeypatch.setenv("FORSALE_FURNACE_CACHE", str(tmp_path / "cache"))

    def fetch(size=5):
        def build():
            print("built")
            return {"squares": np.arange(size) ** 2}

        monkeypatch.setattr(lookups, "_loaded", {})
        monkeypatch.setattr(lookups, "source_digest", lambda *folders: f"the code that builds {size} squares")
        with ThreadPoolExecutor(3) as pool:
            for found in pool.map(lambda _: lookups.built_once("test", build), range(3)):
                assert found["squares"].tolist() == [n * n for n in range(size)]

    return fetch


def test_a_lookup_is_built_once_and_again_when_its_recipe_changes(lookup, capsys):
    for size, printed in (5, "built\n"), (5, ""), (6, "built\n"), (6, ""):
        lookup(size)
        assert capsys.readouterr().out == printed


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:100], lambda b: b[:-200] + b"\xff" + b[-199:]])
def test_a_damaged_lookup_is_built_again_and_mended(lookup, tmp_path, capsys, damage):
    lookup()
    (path,) = (tmp_path / "cache" / "lookups").iterdir()
    path.write_bytes(damage(path.read_bytes()))
    lookup()
    lookup()
    assert capsys.readouterr().out == "built\n" * 2


@pytest.mark.parametrize("in_the_way", ["cache", "cache/lookups/test.bin/file"])
def test_a_cache_that_cannot_be_written_costs_only_time(lookup, tmp_path, capsys, in_the_way):
    (tmp_path / in_the_way).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / in_the_way).touch()
    before = sorted(tmp_path.rglob("*"))
    lookup()
    lookup()
    assert (capsys.readouterr().out, sorted(tmp_path.rglob("*"))) == ("built\n" * 2, before)


def test_the_shipped_lookups_are_small_and_only_rounded():
    for game, whole in ("solo", lookups.solo_lookups()), ("duel", lookups.duel_lookups()):
        content = lookups.to_ship()[f"lookups/forsale-{game}.npz"]
        found = lookups.unpack(content)
        assert found.keys() == whole.keys() and len(content) < 600_000
        assert all(abs(found[name] - values).max() <= 1 / 128 for name, values in whole.items())

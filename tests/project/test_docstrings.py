"""`ff.simulate?` is how a notebook's user reads the manual, so each public call has an example, and it is true."""

import doctest
import inspect
from pathlib import Path
from pkgutil import resolve_name

import pytest

ROOT = Path(__file__).parents[2]
PACKAGES = (
    "forsale_furnace",
    "forsale_furnace:tables",
    "forsale_widgets",
    "forsale_widgets:charts",
    "forsale_widgets:explore",
)
WITH_EXAMPLES = sorted(
    ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__")
    for package in (ROOT / "forsale_furnace", ROOT / "widgets" / "forsale_widgets")
    for path in package.rglob("*.py")
    if ">>> " in path.read_text(encoding="utf-8")
)
pytestmark = pytest.mark.compiled


def is_error(value):
    return inspect.isclass(value) and issubclass(value, Exception)


@pytest.mark.parametrize("name", PACKAGES)
def test_every_public_call_has_an_example(name):
    package = resolve_name(name)
    calls = {name: value for name in package.__all__ if callable(value := getattr(package, name))}
    assert calls
    assert [name for name, call in calls.items() if ">>> " not in (call.__doc__ or "") and not is_error(call)] == []


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_the_examples_are_true(module, tmp_path, monkeypatch):
    """Each starts with no names, as a user's cell does."""
    monkeypatch.chdir(tmp_path)
    result = doctest.testmod(
        resolve_name(module), globs={}, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    )
    assert result.attempted and not result.failed

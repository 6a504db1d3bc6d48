import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import forsale_furnace as ff
from scripts import badges, check_python, rulebook_page

ROOT = Path(__file__).parents[2]


def test_the_rulebook_page_is_current():
    page = rulebook_page.PAGE.read_text(encoding="utf-8")
    assert page == rulebook_page.page(), "Run `make rulebook`."
    assert [rule.id for rule in ff.RULES.values() if rule.text not in page or rule.ruling not in page] == []


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("https://github.com/owner/kit", "gh/owner/kit"),
        ("https://name:secret@github.com/owner/kit.git\n", "gh/owner/kit"),
        ("git@github.com:owner/kit.git", "gh/owner/kit"),
        ("github.com/owner/kit/tree/main/", "gh/owner/kit"),
        ("https://gitlab.com/group/team/kit/-/tree/main", "gl/group%2Fteam%2Fkit"),
        ("ssh://git@example.org:2222/owner/kit.git", "git/https%3A%2F%2Fexample.org%2Fowner%2Fkit.git"),
    ],
)
def test_a_repository_gets_its_name_on_binder(url, name):
    assert badges.binder_name(url) == name


@pytest.mark.parametrize("url", ["", "/home/me/kit", "file:///home/me/kit", "https://github.com/owner", "C:/me/kit"])
def test_an_address_that_binder_cannot_reach_is_refused(url):
    with pytest.raises(ValueError, match="public repository"):
        badges.binder_name(url)


def test_badges_replace_earlier_ones_and_lead_to_files_that_exist():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    once = badges.with_badges(readme, "https://github.com/owner/kit")
    assert badges.with_badges(badges.with_badges(readme, "https://github.com/old/kit"), "github.com/owner/kit") == once
    assert once.count("https://mybinder.org/v2/gh/owner/kit/HEAD?urlpath=") == 3
    assert [page for page in badges.LINKS.values() if not (ROOT / page.split("/", 2)[2]).is_file()] == []


def test_the_site_is_linked_where_its_address_is_known():
    readme = f"Above\n{badges.START}\n{badges.END}\nBelow"
    links = re.findall(r"\((https://[^/]*github.io.*?)\)", badges.with_badges(readme, "git@github.com:Owner/kit.git"))
    assert links == ["https://owner.github.io/kit/play/", "https://owner.github.io/kit/play/#learn/1"]
    assert "github.io" not in badges.with_badges(readme, "https://gitlab.com/owner/kit")


@pytest.mark.parametrize(
    ("system", "version", "advice"),
    [
        ("linux-x86_64", (3, 10), "3.11 to 3.15"),
        ("win-amd64", (3, 16), "3.11 to 3.15"),
        ("macosx-x86_64", (3, 14), "PYTHON=python3.13"),
        ("win-arm64", (3, 13), "x64 Python"),
    ],
)
def test_a_python_without_wheels_is_told_what_to_use(system, version, advice):
    assert advice in check_python.objection(system, version)


@pytest.mark.parametrize(
    ("system", "processor", "python"),
    [
        ("linux", "x86_64", "3.11"),
        ("win32", "AMD64", "3.15"),
        ("darwin", "arm64", "3.14"),
        ("darwin", "x86_64", "3.13"),
    ],
)
def test_the_pins_are_exact_and_satisfy_the_project(system, processor, python):
    machine = {"sys_platform": system, "platform_machine": processor}
    machine |= {"python_version": python, "python_full_version": f"{python}.0"}

    def applying(lines):
        return [need for need in map(Requirement, lines) if not need.marker or need.marker.evaluate(machine)]

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    files = "binder/requirements.txt", "requirements-dev.txt", "benchmarks/requirements.txt"
    lines = [line for name in files for line in (ROOT / name).read_text(encoding="utf-8").splitlines()]
    pins = {pin.name: re.fullmatch(r"==([\w.]+)", str(pin.specifier))[1] for pin in applying(lines)}
    extras = [need for extra in project["optional-dependencies"].values() for need in extra]
    for need in applying(project["dependencies"] + extras):
        assert need.specifier.contains(pins.get(canonicalize_name(need.name), "0")) and need.name in pins, "make pins"


@pytest.mark.compiled
@pytest.mark.parametrize(
    "page",
    ["README.md", *(f"docs/{name}.md" for name in ("python", "course", "coach", "charts", "playing", "learning"))],
)
def test_a_pages_examples_run(page):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    exec("\n".join(examples), {})

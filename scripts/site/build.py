"""Build the site: the pages, with Zensical, and then the browser edition."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import vl_convert
from pages import HERE, Pages

from forsale_furnace.rules.language import ENGLISH, catalogue, languages

ROOT = HERE.parents[1]
CHARTS = "charts.js"
DRAW_CHARTS = """
for (const holder of document.querySelectorAll("[data-chart]")) {
  vegaEmbed(holder, JSON.parse(holder.dataset.chart), { renderer: "svg", actions: false });
}
"""


def build_pages(root: Path, folder: Path) -> None:
    """Build the pages into `folder`. A broken link or anchor fails, and leaves the folder as it was."""
    if any(folder.glob("*")) and not (folder / CHARTS).exists():
        sys.exit(f"{folder} holds something other than an earlier site, and would be emptied. Name another folder.")
    with tempfile.TemporaryDirectory() as scratch:
        built = _built(root, ENGLISH, Path(scratch, ENGLISH))
        for code in languages().keys() - {ENGLISH}:
            _built(root, code, Path(scratch, code)).rename(built / code)
        (built / CHARTS).write_text(vl_convert.javascript_bundle(DRAW_CHARTS), encoding="utf-8")
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(built, folder, dirs_exist_ok=True)


def _built(root: Path, code: str, scratch: Path) -> Path:
    """Build one language's pages, with a menu and a search of their own, and return their folder."""
    pages, tr = Pages(root, code), catalogue(code).gettext
    sources, built, config = scratch / "pages", scratch / "site", scratch / "config.yml"
    (sources / "notebooks").mkdir(parents=True)
    if code == ENGLISH:
        shutil.copytree(root / "docs", sources / "docs")
    shutil.copy(HERE / "site.css", sources)
    for name, markdown in pages.markdown.items():
        (sources / name).write_text(markdown, encoding="utf-8")
    settings = tomllib.loads((HERE / "zensical.toml").read_text(encoding="utf-8"))["project"]
    settings["nav"], settings["theme"]["language"] = pages.menu, code
    settings["site_description"] = tr(
        "Learn, play and understand the solo and two-player variants of For Sale and Furnace"
    )
    settings["copyright"] = tr("An unofficial kit. For Sale is by Stefan Dorra, and Furnace by Ivan Lashin.")
    for palette, name in zip(settings["theme"]["palette"], (tr("Dark theme"), tr("Light theme")), strict=True):
        palette["toggle"]["name"] = name
    if code != ENGLISH:  # the usual anchors keep only ASCII
        settings["markdown_extensions"]["toc"]["slugify"] = {
            "object": "pymdownx.slugs.slugify",
            "kwds": {"case": "lower"},
        }
    config.write_text(json.dumps(settings), encoding="utf-8")  # JSON is YAML
    _run("-m", "zensical", "build", "--strict", "--config-file", config)
    for name in "404.html", "sitemap.xml":  # they need the site's address, which is not known
        (built / name).unlink(missing_ok=True)
    for page in built.rglob("*.html"):
        html = pages.finished(page.read_text(encoding="utf-8"), page.relative_to(built).as_posix())
        page.write_text(html, encoding="utf-8")
    return built


def _run(*arguments: str | Path) -> None:
    """Run Python, and exit if that fails: the program has said what went wrong."""
    if status := subprocess.run([sys.executable, *arguments]).returncode:
        sys.exit(status)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "site", metavar="FOLDER", help="default: site/")
    parser.add_argument("--pages-only", action="store_true", help="leave out the browser edition")
    args = parser.parse_args()
    build_pages(ROOT, args.folder)
    if not args.pages_only:
        _run(ROOT / "browser" / "build.py", args.folder.resolve())  # last, since its service worker lists the files


if __name__ == "__main__":
    main()

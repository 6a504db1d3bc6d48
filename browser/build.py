"""Add the browser's edition to a built site: the app in play/, JupyterLite in lite/, and what both run in edition/."""

import argparse
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from base64 import b64encode
from functools import partial
from importlib.metadata import version
from itertools import product
from pathlib import Path
from string import Template
from typing import Any

import lite
import parts
import vl_convert
from parts import HERE, PYODIDE, ROOT, TRANSLATIONS

from forsale_furnace.art import COVERS
from forsale_furnace.art.palette import GREEN_CLOTH
from forsale_furnace.art.svg import Art, beside, rect
from forsale_furnace.kernels.forsale.search.lookups import to_ship
from forsale_furnace.rules.games import DUEL
from forsale_furnace.rules.language import ENGLISH, VARIABLE, languages
from forsale_furnace.storage import cache
from forsale_widgets.charts.live import vega_bundle

PAGE = HERE / "page"
_TARGET = "--target=ios16.4"
_USED_FILE = re.compile(r'(?:src|href)="([\w./-]+\.(?:css|js|png|svg))"')
ANYWIDGET = Path(sys.prefix, "share/jupyter/nbextensions/anywidget/index.js")
PAGES = {ENGLISH: "index.html"} | {code: f"{code}.html" for code in TRANSLATIONS}  # of the app

Words = dict[str, dict[str, Any]]  # by language, as words.py gives them


class EditionFolder:
    """The site's edition/. Its files are named after their content, so no cache can mix two versions."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.files = folder, dict[str, str]()
        runtime = f"pyodide-{json.loads((PYODIDE / 'package.json').read_text())['version']}"
        (folder / runtime).mkdir(parents=True)
        for name in "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json":
            shutil.copy(PYODIDE / name, folder / runtime)
            self.files[name] = f"{runtime}/{name}"

    def add(self, name: str, content: bytes) -> None:
        self.files[name] = f"{Path(name).stem}-{hashlib.sha256(content).hexdigest()[:12]}{Path(name).suffix}"
        (self.folder / self.files[name]).write_bytes(content)

    def bundle(self, name: str, stage: Path, **constants: object) -> None:
        """Add a script of page/ with all that it imports. `FILES` there has the names of the files so far."""
        defined = [f"--define:{key}={json.dumps(value)}" for key, value in (constants | {"FILES": self.files}).items()]
        out, shim = stage / "bundles" / name, stage / "anywidget.js"
        # It is written for another module loader.
        shim.write_text(f"const define = (_, made) => (globalThis.anywidget = made);\n{ANYWIDGET.read_text()}")
        options = "--bundle", "--minify", "--format=esm", "--log-level=error", "--loader:.woff2=dataurl", _TARGET
        esbuild = shutil.which("esbuild", path=HERE / "node_modules" / ".bin") or "esbuild"
        subprocess.run(
            [esbuild, PAGE / name, *options, *defined, f"--alias:anywidget={shim}", f"--outfile={out}"], check=True
        )
        for made in out.parent.glob(f"{out.stem}.*"):
            self.add(made.name, made.read_bytes())


def compiled_kernels(stage: Path) -> dict[str, bytes]:
    """Return the kernels' two files. They take a minute, so they are kept in the cache."""
    script = HERE / "kernels.py"
    recipe = cache.source_digest("rules", "kernels", "bots", "coach") + version("numba") + script.read_text("utf-8")

    def built(name: str) -> bytes:
        if not (stage / name).exists():
            subprocess.run([sys.executable, script, stage], check=True)
        return (stage / name).read_bytes()

    names = "kernels.wasm", "kernels.json"
    return {name: cache.cached(f"browser/{name}", recipe, partial(built, name)) for name in names}


def words_of(code: str) -> dict[str, Any]:
    command, settings = [sys.executable, HERE / "words.py"], os.environ | {VARIABLE: code}
    return dict(json.loads(subprocess.run(command, env=settings, stdout=subprocess.PIPE, check=True).stdout))


def inline_script(path: Path, **constants: object) -> str:
    head = "".join(f"var {name} = {json.dumps(value, ensure_ascii=False)};\n" for name, value in constants.items())
    return head + path.read_text(encoding="utf-8")


def write_app(folder: Path, edition: EditionFolder, words: Words, first_js: str) -> None:
    """Write play/, with a page for each language that shows the menu before Python is there."""
    folder.mkdir()
    # A phone may cut the icon to a circle.
    icon = Art(rect(0, 0, 192, 192, GREEN_CLOTH) + beside(COVERS[DUEL], 6).centred(96, 96, 124, 110), 192, 192).svg()
    icons = []
    for size in 192, 512:
        (folder / f"icon-{size}.png").write_bytes(vl_convert.svg_to_png(icon, scale=size / 192))
        icons.append(
            {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
        )
    look = {"display": "standalone", "theme_color": GREEN_CLOTH, "background_color": GREEN_CLOTH, "icons": icons}
    first = "pyodide.asm.wasm", "stdlib.zip", "kit.zip"
    for code, name in PAGES.items():
        said, manifest = words[code]["page"], "manifest.webmanifest" if code == ENGLISH else f"{code}.webmanifest"
        named = {"name": said["title"], "short_name": said["short_name"], "description": said["description"]}
        (folder / manifest).write_text(json.dumps(named | look | {"start_url": "./"}, indent=1))
        page = Template((PAGE / "index.html").read_text(encoding="utf-8")).substitute(
            said,
            lang=code,
            manifest=manifest,
            cloth=GREEN_CLOTH,
            notices=json.dumps(words[code]["notices"], ensure_ascii=False),
            first_js=first_js,
            language_js=inline_script(ROOT / "scripts/site/language.js", TWINS=PAGES | {ENGLISH: "./"}),
            app_js=edition.files["app.js"],
            app_css=edition.files["app.css"],
            bytes=sum((edition.folder / edition.files[name]).stat().st_size for name in first),
        )
        (folder / name).write_text(page, encoding="utf-8")


def write_service_worker(site: Path, words: Words) -> None:
    """Write sw.js, with the list of the files that it keeps for offline use."""

    def within(folder: str) -> list[str]:
        return sorted(path.relative_to(site).as_posix() for path in (site / folder).rglob("*") if path.is_file())

    def check(path: str) -> str:
        return f"sha256-{b64encode(hashlib.sha256((site / path).read_bytes()).digest()).decode()}"

    # The front page and the pages that the app links to, with what they show.
    pages = [site / "index.html", site / "docs/install.html", *site.glob("**/notebooks/2*.html")]
    pages += [site / code / "index.html" for code in TRANSLATIONS]
    used = (page.parent / link for page in pages for link in _USED_FILE.findall(page.read_text(encoding="utf-8")))
    search = site / "search.json", *site.glob("assets/javascripts/workers/*.js")
    manual = {Path(os.path.normpath(path)).relative_to(site).as_posix() for path in [*pages, *used, *search]}
    shared = [*within("edition"), *sorted(manual)]
    for_app = [path for path in shared if not path.startswith(("edition/kernel-", "edition/lite-"))]
    # Each list begins with its page.
    needs = {
        "play": ["play/index.html", *within("play"), *for_app],
        "lite": ["lite/lab/index.html", *within("lite"), *shared],
    }
    # A translation's files have its code in their paths, and are kept only for those who read it.
    for part, code in product(list(needs), TRANSLATIONS):
        own = [path for path in needs[part] if code in re.split("[/.-]", path)]
        needs[part] = [path for path in needs[part] if path not in own]
        needs[f"{part} {code}"] = own
    checks = {path: check(path) for paths in needs.values() for path in paths}
    version = hashlib.sha256(json.dumps(checks).encode()).hexdigest()[:12]
    notices = {code: said["worker"] for code, said in words.items()}
    script = inline_script(PAGE / "sw.js", VERSION=version, CHECKS=checks, PARTS=needs, WORDS=notices)
    (site / "sw.js").write_text(script, encoding="utf-8")


def install_packages() -> None:
    if not (npm := shutil.which("npm")):
        raise SystemExit("The site needs Node.js 20 or later, with npm.")
    installed = HERE / "node_modules" / ".package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < (HERE / "package-lock.json").stat().st_mtime:
        subprocess.run([npm, "ci", "--ignore-scripts", "--silent"], cwd=HERE, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    site = parser.parse_args().site.absolute()
    install_packages()
    for name in "edition", "play", "lite":
        shutil.rmtree(site / name, ignore_errors=True)
    with tempfile.TemporaryDirectory() as folder:
        stage, edition = Path(folder), EditionFolder(site / "edition")
        os.environ["FORSALE_FURNACE_DATA"] = str(stage / "data")  # or the menu would show the builder's games
        zips, site_packages = parts.build(stage)
        shipped = to_ship() | compiled_kernels(stage) | {"vega.js": vega_bundle().encode()}
        words = {code: words_of(code) for code in languages()}
        shipped |= {f"lite-{code}.json": lite.answers(code, said) for code, said in words.items()}
        for name, content in (zips | shipped).items():
            edition.add(name, content)
        for script in "worker.js", "kernel.js", "app.js", "lite.js":
            edition.bundle(script, stage, LATER=parts.LATER, SITE_PACKAGES=site_packages)
        first_js = inline_script(PAGE / "first.js", TOO_OLD={code: words[code]["page"]["too_old"] for code in words})
        write_app(site / "play", edition, words, first_js)
        lite.build(site / "lite", stage / "lite", edition.files["kernel.js"], edition.files["lite.js"], first_js)
    write_service_worker(site, words)


if __name__ == "__main__":
    main()

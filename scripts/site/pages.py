"""The site's pages, from the README, the manual and the notebooks' saved outputs. No notebook is run."""

import json
import re
from html import escape
from pathlib import Path
from string import Template

import nbformat
from nbformat import NotebookNode

from forsale_furnace.cli.course_folder import in_language
from forsale_furnace.rules.language import ENGLISH, catalogue, languages
from forsale_widgets.home.menu import language_switch

HERE = Path(__file__).resolve().parent
VEGA_LITE = "application/vnd.vegalite.v5+json"
LAST_LESSON, LIVE_NOTEBOOKS = 9, range(1, 20)  # notebooks, by their numbers
ENGLISH_SITE = "https://english.invalid/"  # in place of "../", which the check of links would take for a slip
PICTURE = re.compile(r'<p class="ff-picture">.*?</p>')  # the line above says so once


class Pages:
    """One language's `markdown`, by each page's name, and its `menu`. The manual is among the English pages alone."""

    def __init__(self, root: Path, code: str) -> None:
        self._held: list[str] = []
        self.code, self._tr = code, catalogue(code).gettext
        self._up = "" if code == ENGLISH else "../"  # from the language's folder to the site's
        self._app = f"{self._up}play/" + f"{code}.html" * (code != ENGLISH)
        readme = _text(root / ("README.md" if code == ENGLISH else f"README.{code}.md"))
        pages = {"index.md": self._front(readme)}
        notebooks = sorted(root.glob("notebooks/*.ipynb"))
        pages |= {_page_name(path): self._notebook(in_language(path, code)) for path in notebooks}
        self._translated = [name.replace(".md", ".html") for name in pages]
        manual = [*root.glob("docs/**/*.md"), *root.glob("CHANGELOG.md")] * (code == ENGLISH)
        pages |= {path.relative_to(root).as_posix(): _text(path) for path in manual}
        self.markdown = {name: _for_the_site(text) for name, text in pages.items()}
        self.menu = self._menu(root, readme)

    def finished(self, html: str, name: str) -> str:
        """Return a rendered page with the HTML that `_hold` held back, and with the switch if it has translations."""
        html = re.sub(r"<!-- held (\d+) -->", lambda found: self._held[int(found[1])], html)
        html, top = html.replace(ENGLISH_SITE, self._up), "../" * name.count("/") + self._up
        if name in self._translated:
            twins = {code: top + f"{code}/" * (code != ENGLISH) + name for code in languages()}
            script = f"<script>var TWINS = {json.dumps(twins)};\n{_text(HERE / 'language.js')}</script>"
            html = html.replace("</head>", f"{script}</head>", 1).replace("<h1", language_switch(self.code) + "<h1", 1)
        charts = f'<script src="{top}charts.js"></script>' * ("data-chart=" in html)
        return html.replace("</body>", f"{charts}</body>")

    def _front(self, readme: str) -> str:
        tr = self._tr
        ways_in = Template(_text(HERE / "front.html")).substitute(
            app=self._app,
            up=self._up,
            suffix=f".{self.code}" * (self.code != ENGLISH),
            about=tr(
                "Learn, play and understand two auction board games, alone or for two. It runs in your browser, with "
                "nothing to install."
            ),
            ways=tr("Ways in"),
            learn=tr("<b>Learn</b> <span>each rule by making the move yourself</span>"),
            play=tr("<b>Play</b> <span>on the screen with hints, or beside your real box</span>"),
            explore=tr("<b>Explore</b> <span>the economics: read it here, run it on Binder or installed</span>"),
            picture=tr("A Furnace auction against the automa"),
        )
        rest = readme[readme.index("\n## ") :].replace(f"](notebooks/{self.code}/", "](notebooks/")
        if self._up:
            rest = re.sub(r"\]\((docs/[\w/-]+)\.md", rf"]({ENGLISH_SITE}\1.html", rest)
        return f"---\nhide: [toc]\n---\n\n# {tr('For Sale and Furnace')}\n\n{self._hold(ways_in)}\n\n{rest}"

    def _hold(self, html: str) -> str:
        """Return a placeholder for HTML. Markdown would reinterpret its text, and take the app for a missing page."""
        self._held.append(html)
        return f"<!-- held {len(self._held) - 1} -->"

    def _notebook(self, path: Path) -> str:
        parts = []
        for cell in nbformat.read(path, as_version=4).cells:
            if cell.cell_type == "markdown":
                parts += [cell.source] * (cell.id != "notice")  # which the switch has
                continue
            if not cell.metadata.get("jupyter", {}).get("source_hidden"):
                parts.append(f"```python\n{cell.source}\n```")
            parts += [self._hold(f'<div class="output">{_shown(output)}</div>') for output in cell.outputs]
        title, _, rest = "\n\n".join(parts).partition("\n")
        where = self._hold(f'<div class="admonition info"><p>{self._where_live(path.name)}</p></div>')
        return "\n\n".join([title, where, rest])

    def _where_live(self, name: str) -> str:
        tr, number, top = self._tr, int(name[:2]), f"../{self._up}"
        if number not in LIVE_NOTEBOOKS:
            return tr(
                "The tables and controls on this page are pictures. They are live in the full kit, "
                '<a href="{install}">installed or on Binder</a>.'
            ).format(install=f"{top}docs/install.html")
        app = f"../{self._app}" + f"#learn/{number}" * (number <= LAST_LESSON)
        return tr(
            'The tables and controls on this page are pictures. They are live in <a href="{app}">the app</a>, '
            'and in <a href="{lite}">this notebook in JupyterLite</a>.'
        ).format(app=app, lite=f"{top}lite/lab/index.html?path={in_language(Path(name), self.code).as_posix()}")

    def _menu(self, root: Path, readme: str) -> list[dict[str, str | list[str]]]:
        """Return the site's menu. The manual's pages stand in the order of the README's tables under "Manual"."""
        tr, manual = self._tr, readme.partition("\n## Manual\n")[2]
        linked = re.findall(r"^\| \[[^]]*\]\(([\w/-]+\.md)\)", manual, re.MULTILINE)
        development = [page for page in linked if page.startswith("docs/development/")]
        parts = {tr("Learn"): "0*.ipynb", tr("Play"): "1*.ipynb", tr("Explore"): "2*.ipynb"}
        sections = {part: sorted(map(_page_name, root.glob(f"notebooks/{names}"))) for part, names in parts.items()}
        sections |= {"Manual": [page for page in linked if page not in development], "Development": development}
        return [{tr("Home"): "index.md"}, *({title: pages} for title, pages in sections.items() if pages)]


def _for_the_site(markdown: str) -> str:
    # Jupyter keeps the capitals and the marks in a heading's anchor, and the site does not.
    markdown = re.sub(r"(?<=\]\(#)[^)]+", lambda anchor: re.sub(r"[^\w-]", "", anchor[0]).lower(), markdown)
    # A picture on another host, such as a badge, becomes its words.
    markdown = re.sub(r"!\[([^]]*)\]\(https?:[^)]*\)", r"\1", markdown)
    return re.sub(r"(\]\((?!\w+:)[^)]*)\.ipynb", r"\1.md", markdown).replace("../README.md", "../index.md")


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _page_name(notebook: Path) -> str:
    return f"notebooks/{notebook.stem}.md"


def _shown(output: NotebookNode) -> str:
    data = output.get("data", {})
    if VEGA_LITE in data:
        spec = {key: value for key, value in data[VEGA_LITE].items() if key != "usermeta"}
        words = escape(spec.get("description", "A chart"))
        picture = f'<img src="data:image/png;base64,{data["image/png"]}" alt="{words}">'  # until the chart is drawn
        return f'<div data-chart="{escape(json.dumps(spec))}">{picture}</div>'
    if "text/html" in data:
        html = re.sub(r'(href="[\w-]+)\.ipynb', r"\1.html", PICTURE.sub("", data["text/html"]))
        return html.replace('<table border="1" class="dataframe">', "<table>")
    return f"<pre><code>{escape(output.get('text') or data['text/plain'])}</code></pre>"

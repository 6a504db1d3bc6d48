"""The site's pages, from the README, the manual and the notebooks' saved outputs. No notebook is run."""

import json
import re
from html import escape
from pathlib import Path

import nbformat
from nbformat import NotebookNode

HERE = Path(__file__).resolve().parent
VEGA_LITE = "application/vnd.vegalite.v5+json"
PARTS = {"Learn": "0*.ipynb", "Play": "1*.ipynb", "Explore": "2*.ipynb"}
LAST_LESSON, LIVE_NOTEBOOKS = 9, range(1, 20)  # notebooks, by their numbers
FRONT = "---\nhide: [toc]\n---\n\n# For Sale and Furnace"
POINT_TO_APP = (
    'The tables and controls on this page are pictures. They are live in <a href="../play/{place}">the app</a>, '
    'and in <a href="../lite/lab/index.html?path={notebook}">this notebook in JupyterLite</a>.'
)
POINT_TO_FULL_KIT = (
    "The tables and controls on this page are pictures. They are live in the full kit, "
    '<a href="../docs/install.html">installed or on Binder</a>.'
)
PICTURE = re.compile(r'<p class="ff-picture">.*?</p>')  # the line above says so once


class Pages:
    """The site's `markdown`, by each page's name, and its `menu`."""

    def __init__(self, root: Path) -> None:
        self._held: list[str] = []
        readme = _text(root / "README.md")
        front = [FRONT, self._hold(_text(HERE / "front.html")), readme[readme.index("\n## ") :]]
        pages = {"index.md": "\n\n".join(front)}
        pages |= {_page_name(path): self._notebook(path) for path in sorted(root.glob("notebooks/*.ipynb"))}
        manual = [*root.glob("docs/**/*.md"), *root.glob("CHANGELOG.md")]
        pages |= {path.relative_to(root).as_posix(): _text(path) for path in manual}
        self.markdown = {name: _for_the_site(text) for name, text in pages.items()}
        self.menu = _menu(root, readme)

    def finished(self, html: str) -> str:
        """Return a rendered page with the HTML that `_hold` held back."""
        html = re.sub(r"<!-- held (\d+) -->", lambda found: self._held[int(found[1])], html)
        return html.replace("</body>", '<script src="../charts.js"></script></body>') if "data-chart=" in html else html

    def _hold(self, html: str) -> str:
        """Return a placeholder for HTML. Markdown would reinterpret its text, and take the app for a missing page."""
        self._held.append(html)
        return f"<!-- held {len(self._held) - 1} -->"

    def _notebook(self, path: Path) -> str:
        parts = []
        for cell in nbformat.read(path, as_version=4).cells:
            if cell.cell_type == "markdown":
                parts.append(cell.source)
                continue
            if not cell.metadata.get("jupyter", {}).get("source_hidden"):
                parts.append(f"```python\n{cell.source}\n```")
            parts += [self._hold(f'<div class="output">{_shown(output)}</div>') for output in cell.outputs]
        title, _, rest = "\n\n".join(parts).partition("\n")
        return "\n\n".join([title, self._hold(f'<div class="admonition info"><p>{_where_live(path)}</p></div>'), rest])


def _menu(root: Path, readme: str) -> list[dict[str, str | list[str]]]:
    """Return the site's menu. The manual's pages stand in the order of the README's tables under "Manual"."""
    _, _, manual = readme.partition("\n## Manual\n")
    linked = re.findall(r"^\| \[[^]]*\]\(([\w/-]+\.md)\)", manual, re.MULTILINE)
    development = [page for page in linked if page.startswith("docs/development/")]
    sections = {part: list(map(_page_name, sorted(root.glob(f"notebooks/{names}")))) for part, names in PARTS.items()}
    sections |= {"Manual": [page for page in linked if page not in development], "Development": development}
    return [{"Home": "index.md"}, *({title: pages} for title, pages in sections.items() if pages)]


def _for_the_site(markdown: str) -> str:
    # Jupyter keeps the capitals in a heading's anchor, and the site does not.
    markdown = re.sub(r"\]\(#[\w-]+\)", lambda link: link[0].lower(), markdown)
    # A picture on another host, such as a badge, becomes its words.
    markdown = re.sub(r"!\[([^]]*)\]\(https?:[^)]*\)", r"\1", markdown)
    return re.sub(r"(\]\((?!\w+:)[^)]*)\.ipynb", r"\1.md", markdown).replace("../README.md", "../index.md")


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _page_name(notebook: Path) -> str:
    return f"notebooks/{notebook.stem}.md"


def _where_live(notebook: Path) -> str:
    number = int(notebook.name[:2])
    if number not in LIVE_NOTEBOOKS:
        return POINT_TO_FULL_KIT
    return POINT_TO_APP.format(place=f"#learn/{number}" if number <= LAST_LESSON else "", notebook=notebook.name)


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

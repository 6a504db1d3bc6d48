"""MkDocs hooks that make pages of the README, the manual and the notebooks' saved outputs. No notebook is run."""

import json
import re
from html import escape
from pathlib import Path

import nbformat
import vl_convert
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from nbformat import NotebookNode

ROOT = Path(__file__).resolve().parents[2]
VEGA_LITE = "application/vnd.vegalite.v5+json"
PARTS = {"Learn": "0*.ipynb", "Play": "1*.ipynb", "Analyse": "2*.ipynb"}
NO_KERNEL = (
    '!!! info ""\n    The tables and controls on this page are pictures. '
    "[Run the kit](../docs/install.md) to play them."
)
PICTURE = re.compile(r'<p class="ff-picture">.*?</p>')  # NO_KERNEL says so once
DRAW_CHARTS = """
for (const holder of document.querySelectorAll("[data-chart]")) {
  vegaEmbed(holder, JSON.parse(holder.dataset.chart), { renderer: "svg", actions: false });
}
"""
# Outputs wait here while Markdown is rendered, which would otherwise reinterpret their text.
_outputs: list[str] = []


def on_config(config: MkDocsConfig) -> None:
    """The manual's pages stand in the order of the README's links."""
    linked = re.findall(r"^\| \[.*?\]\((docs/[\w/-]+\.md)\)", _text(ROOT / "README.md"), re.MULTILINE)
    course = [
        {part: [_page_name(path) for path in sorted(ROOT.glob(f"notebooks/{names}"))]} for part, names in PARTS.items()
    ]
    development = [page for page in linked if page.startswith("docs/development/")]
    manual = [page for page in linked if page not in development]
    config.nav = [{"Home": "index.md"}, *course, {"Manual": manual}, {"Development": development}]


def on_files(files: Files, config: MkDocsConfig) -> None:
    made = {"index.md": _text(ROOT / "README.md"), "charts.js": vl_convert.javascript_bundle(DRAW_CHARTS)}
    made |= {_page_name(path): _notebook(path) for path in sorted(ROOT.glob("notebooks/*.ipynb"))}
    for name, content in made.items():
        files.append(File.generated(config, name, content=content))
    for path in sorted(ROOT.glob("docs/**/*.*")):
        files.append(File.generated(config, path.relative_to(ROOT).as_posix(), abs_src_path=str(path)))


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    # Jupyter keeps the capitals in a heading's anchor, and MkDocs does not.
    markdown = re.sub(r"\]\(#[\w-]+\)", lambda link: link[0].lower(), markdown)
    return re.sub(r"(\]\((?!\w+:)[^)]*)\.ipynb", r"\1.md", markdown).replace("](../README.md", "](../index.md")


def on_page_content(html: str, page: Page, **_: object) -> str:
    html = re.sub(r"<!-- output (\d+) -->", lambda found: _outputs[int(found[1])], html)
    return html + '<script src="../charts.js"></script>' * ("data-chart=" in html)


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _page_name(notebook: Path) -> str:
    return f"notebooks/{notebook.stem}.md"


def _notebook(path: Path) -> str:
    parts = []
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "markdown":
            parts.append(cell.source)
            continue
        if not cell.metadata.get("jupyter", {}).get("source_hidden"):
            parts.append(f"```python\n{cell.source}\n```")
        for output in cell.outputs:
            parts.append(f"<!-- output {len(_outputs)} -->")
            _outputs.append(f'<div class="output">{_shown(output)}</div>')
    return "\n\n".join([parts[0], NO_KERNEL, *parts[1:]])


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

"""The server's half of the JupyterLab extension that starts and restores the kit's notebooks.

What is the kit's own code is said here, from the installed notebooks, and never by the file that is being opened.
"""

import json
from importlib.machinery import all_suffixes
from pathlib import Path
from typing import Any

from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import APIHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import to_os_path, url_path_join
from tornado import web

from ..rules.errors import cause_of
from ..rules.language import ENGLISH, catalogue, forced, languages, remember, switch_notice, tr, wanted
from ..storage.edition import shipped_notebooks
from .course_folder import in_language, restore
from .serving import STATIC


def words_in(code: str) -> dict[str, str]:
    """Return the extension's words for a notebook in that language."""
    tr = catalogue(code).gettext
    return {
        "start": tr("▶ Start again"),
        "start-tip": tr("Run the kit's cells of this notebook. Your progress and your games are kept."),
        "restore": tr("Restore"),
        "restore-tip": tr("Put the kit's cells back as they came. Cells of your own stay."),
        "restored": tr("The kit's cells are as they came. Cells of your own have stayed."),
        "restored-with-copy": tr("The kit's cells are as they came. Your changed version is kept as {copy}."),
        "changed": tr(
            "A cell of the kit has been changed or removed, so the notebook has started only as far as that."
        ),
        "run-all": tr("Run all cells"),
        "modules": tr(
            "This folder holds Python files, which the kit's cells might load, so nothing has run by itself."
        ),
        "start-anyway": tr("Start"),
        "locked": tr("This cell is the kit's, so it stays as it is. Press B for a cell of your own."),
        "notice": switch_notice(code),
    }


def kit_code(notebook: bytes) -> list[str]:
    return ["".join(cell["source"]) for cell in json.loads(notebook)["cells"] if cell["cell_type"] == "code"]


def has_modules(folder: Path) -> bool:
    """Return whether a folder has Python modules. A kernel there would import them in place of the kit's."""
    return any(any(folder.glob(f"{name}{suffix}")) for name in ("*", "*/__init__") for suffix in all_suffixes())


class _Handler(APIHandler):
    auth_resource = "contents"

    def initialize(self, shipped: dict[tuple[str, str], bytes]) -> None:
        self._shipped = shipped

    def _file_and_language(self, path: str) -> tuple[Path, str]:
        root = Path(self.contents_manager.root_dir).absolute()
        file = Path(to_os_path(path, str(root)))  # type: ignore[arg-type]
        is_ours = (file.name, ENGLISH) in self._shipped
        if not is_ours or ".." in file.parts or not file.is_relative_to(root) or not file.is_file():
            raise web.HTTPError(404, tr("That is no notebook of the kit."))
        return file, file.parent.name if file.parent.name in languages() else ENGLISH

    @web.authenticated
    @authorized
    def get(self, path: str) -> None:
        file, code = self._file_and_language(path)
        answer = {"code": kit_code(self._shipped[file.name, code]), "has_modules": has_modules(file.parent)}
        browsers = self.request.headers.get("Accept-Language", "")
        self.finish(json.dumps(answer | {"words": words_in(code), "language": code, "wanted": wanted(browsers)}))

    @web.authenticated
    @authorized
    def post(self, path: str) -> None:
        file, code = self._file_and_language(path)
        try:
            copy = restore(file, self._shipped[file.name, code])
        except OSError as error:
            problem = tr("The notebook could not be restored: {cause}.", cause=cause_of(error))
            raise web.HTTPError(409, problem) from None
        self.finish(json.dumps({"copy": copy and copy.name}))

    @web.authenticated
    @authorized
    def put(self, path: str) -> None:
        """Remember that the user has switched to this notebook's language."""
        try:
            remember(self._file_and_language(path)[1])
        except OSError as error:
            problem = tr("The language could not be saved: {cause}.", cause=cause_of(error))
            raise web.HTTPError(409, problem) from None
        self.finish("{}")


def _load_jupyter_server_extension(server: ServerApp) -> None:
    # Read once: on Binder the user edits these very files.
    english = shipped_notebooks()
    shipped = {(path.name, code): in_language(path, code).read_bytes() for path in english for code in languages()}
    address = url_path_join(server.base_url, "forsale-furnace/notebooks/(.+)")
    server.web_app.add_handlers(".*$", [(address, _Handler, {"shipped": shipped})])
    config = server.web_app.settings.setdefault("page_config_data", {})
    config["forsaleFurnace"] = {
        "notebooks": [path.name for path in english],
        "languages": {} if forced() else languages(),
    }


def _link_jupyter_server_extension(server: Any) -> None:
    for point in server.extension_manager.extension_points.values():
        if hasattr(point.app, "labextensions_path"):
            point.app.labextensions_path = [*point.app.labextensions_path, str(STATIC / "labextensions")]


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]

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

from ..rules.language import tr
from ..storage.disk import cause_of
from ..storage.edition import shipped_notebooks
from .course_folder import restore
from .serving import STATIC

WORDS = {
    "start": tr("▶ Start again"),
    "start-tip": tr("Run the kit's cells of this notebook. Your progress and your games are kept."),
    "restore": tr("Restore"),
    "restore-tip": tr("Put the kit's cells back as they came. Cells of your own stay."),
    "restored": tr("The kit's cells are as they came. Cells of your own have stayed."),
    "restored-with-copy": tr("The kit's cells are as they came. Your changed version is kept as {copy}."),
    "changed": tr("A cell of the kit has been changed or removed, so the notebook has started only as far as that."),
    "run-all": tr("Run all cells"),
    "modules": tr("This folder holds Python files, which the kit's cells might load, so nothing has run by itself."),
    "start-anyway": tr("Start"),
    "locked": tr("This cell is the kit's, so it stays as it is. Press B for a cell of your own."),
}


def kit_code(notebook: bytes) -> list[str]:
    return ["".join(cell["source"]) for cell in json.loads(notebook)["cells"] if cell["cell_type"] == "code"]


def has_modules(folder: Path) -> bool:
    """Return whether a folder has Python modules. A kernel there would import them in place of the kit's."""
    return any(any(folder.glob(f"{name}{suffix}")) for name in ("*", "*/__init__") for suffix in all_suffixes())


class _Handler(APIHandler):
    auth_resource = "contents"

    def initialize(self, shipped: dict[str, bytes]) -> None:
        self._shipped = shipped

    def _file_and_original(self, path: str) -> tuple[Path, bytes]:
        root = Path(self.contents_manager.root_dir).absolute()
        file = Path(to_os_path(path, str(root)))  # type: ignore[arg-type]
        if file.name not in self._shipped or ".." in file.parts or not file.is_relative_to(root) or not file.is_file():
            raise web.HTTPError(404, tr("That is no notebook of the kit."))
        return file, self._shipped[file.name]

    @web.authenticated
    @authorized
    def get(self, path: str) -> None:
        file, ours = self._file_and_original(path)
        self.finish(json.dumps({"code": kit_code(ours), "has_modules": has_modules(file.parent)}))

    @web.authenticated
    @authorized
    def post(self, path: str) -> None:
        try:
            copy = restore(*self._file_and_original(path))
        except OSError as error:
            raise web.HTTPError(
                409, tr("The notebook could not be restored: {cause_of}.", cause_of=cause_of(error))
            ) from None
        self.finish(json.dumps({"copy": copy and copy.name}))


def _load_jupyter_server_extension(server: ServerApp) -> None:
    # Read once: on Binder the user edits these very files.
    shipped = {path.name: path.read_bytes() for path in shipped_notebooks()}
    address = url_path_join(server.base_url, "forsale-furnace/notebooks/(.+)")
    server.web_app.add_handlers(".*$", [(address, _Handler, {"shipped": shipped})])
    config = server.web_app.settings.setdefault("page_config_data", {})
    config["forsaleFurnace"] = {"notebooks": list(shipped), "words": WORDS}


def _link_jupyter_server_extension(server: Any) -> None:
    for point in server.extension_manager.extension_points.values():
        if hasattr(point.app, "labextensions_path"):
            point.app.labextensions_path = [*point.app.labextensions_path, str(STATIC / "labextensions")]


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]

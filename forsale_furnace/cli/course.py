"""The command `course`."""

import argparse
import logging
import os
from pathlib import Path
from urllib.parse import quote

from platformdirs import user_documents_path

from ..rules.errors import GameError, cause_of
from ..rules.language import current, languages, tr, tr_n
from ..storage.edition import shipped_notebooks
from . import serving
from .course_folder import deliver, in_language

START = "01-start-here.ipynb"
PORT = 8888


def run(args: argparse.Namespace) -> None:
    """Copy the course to a folder of yours and open it in JupyterLab. A notebook that you edited is never replaced."""
    folder = Path(os.path.expanduser(args.folder or user_documents_path() / "For Sale and Furnace")).absolute()
    _copy_course(folder)
    if not args.copy_only:
        _serve(folder, serving.free_port(serving.LOOPBACK, args.port, PORT), browse=not args.no_browser)


def _copy_course(folder: Path) -> None:
    """Copy it in every language, since the switch leads from a notebook to its translation."""
    ours = {code: [in_language(path, code) for path in shipped_notebooks()] for code in languages()}
    try:
        deliveries = {code: deliver(paths, in_language(folder / START, code).parent) for code, paths in ours.items()}
    except OSError as error:
        problem = tr("Cannot put the course in {folder}: {cause}. Choose another place with --folder.")
        cause = tr("it is a file") if folder.is_file() else cause_of(error)
        raise GameError(problem.format(folder=folder, cause=cause)) from None
    place = in_language(folder / START, current()).parent
    if copied := len(deliveries[current()].written):
        print(
            tr_n(
                "The course is in {folder} ({n} notebook copied).",
                "The course is in {folder} ({n} notebooks copied).",
                copied,
                folder=place,
            )
        )
    else:
        print(tr("The course is in {folder}.", folder=place))
    newer = tr("There is a newer {name}. Yours is edited, so it stays until you press Restore in it.")
    for delivery in deliveries.values():
        for path in delivery.outdated:
            print(newer.format(name=path.relative_to(folder)))
        _trust(delivery.untouched)


def _trust(notebooks: list[Path]) -> None:
    """Let JupyterLab show the saved charts. Only our own bytes are signed: a file from elsewhere stays untrusted."""
    import nbformat
    from nbformat.sign import NotebookNotary

    notary = NotebookNotary()
    for path in notebooks:
        notary.sign(nbformat.read(path, nbformat.NO_CONVERT))
    notary.store.close()


def _serve(folder: Path, port: int, browse: bool) -> None:
    serving.warm_up()
    from jupyterlab.labapp import LabApp

    token, page = serving.new_token(), f"/lab/tree/{in_language(Path(START), current()).as_posix()}"
    settings = {
        "ServerApp.ip": serving.LOOPBACK,
        "ServerApp.port": port,
        "ServerApp.port_retries": 0,
        "ServerApp.sock": "",
        "ServerApp.file_to_run": "",
        **serving.starting_in(folder),
        "ServerApp.jpserver_extensions": "forsale_furnace.cli.lab_extension=True",
        "ServerApp.allow_root": True,  # in a container there is often nobody else
        "ServerApp.answer_yes": True,
        "ServerApp.log_level": "ERROR",
        "IdentityProvider.token": token,
        "LabApp.log_level": "ERROR",
        "LabApp.open_browser": browse,
        "LabApp.app_url": "/lab",
        "LabApp.default_url": page,
        "LabApp.app_settings_dir": serving.STATIC,
        "LabApp.extension_manager": "readonly",  # the usual one asks the internet
    }
    logging.captureWarnings(True)  # Jupyter's parts warn each other of old settings, which no user can act on
    server = LabApp.initialize_server(serving.jupyter_arguments(settings))
    # A user's setting on any subclass outranks our arguments.
    server.identity_provider.token, server.contents_manager.root_dir = token, str(folder)
    # Their path and their certificate stay, since a proxy may need them.
    scheme = "https" if server.ssl_options else "http"
    address = f"{scheme}://{serving.LOOPBACK}:{port}{server.base_url.rstrip('/')}{page}?token={quote(token)}"
    running = tr("JupyterLab is running. If no browser opens, go to:")
    serving.announce(port, f"\n{running}\n\n    {address}")
    server.start()

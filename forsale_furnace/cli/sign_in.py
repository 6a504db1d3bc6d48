"""The app's token. It is kept from run to run, so that a phone stays signed in."""

import os
import re
from contextlib import ExitStack, suppress
from pathlib import Path

from ..rules.errors import GameError
from ..storage.decoding import decode, read_file
from ..storage.disk import cause_of, locked, write_atomically
from ..storage.saves import data_folder
from .serving import new_token


def app_token(renew: bool) -> tuple[str, str]:
    """The token, and a word to the user if it is not the one of last time."""
    path = data_folder() / "app-token"
    if own := os.environ.get("JUPYTER_TOKEN"):
        if renew:
            raise GameError("--new-token cannot renew a token that JUPYTER_TOKEN sets. Change or unset that.")
        return own, ""
    with ExitStack() as held:
        with suppress(OSError):  # the write will say why
            held.enter_context(locked(path.parent))
        return _kept_or_new(path, renew)


def _kept_or_new(path: Path, renew: bool) -> tuple[str, str]:
    word = "The token is new, so every device must sign in again." if renew else ""
    if os.path.exists(path) and not renew:
        if os.name == "posix" and path.stat().st_mode & 0o077:
            word = f"Other users could read {path}, so the token is new. Every device must sign in again."
        elif kept := _read(path):
            return kept, ""
        else:
            word = f"{path} held no token, so the token is new. Every device must sign in again."
    token = new_token()
    try:
        write_atomically(path, f"{token}\n".encode(), private=True)
    except OSError as error:
        word = f"The token could not be kept in {path.parent}: {cause_of(error)}. It is good for this run only."
    return token, word


def _read(path: Path) -> str:
    with suppress(GameError):
        if re.fullmatch(r"[!-~]{20,200}", token := decode(read_file(path, GameError), GameError).strip()):
            return token
    return ""

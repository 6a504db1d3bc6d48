"""A user's bot as bytes, from which another process makes a fresh copy for each game."""

import io
import random
import sys
from contextlib import ExitStack
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import cloudpickle
import numpy as np

from ...bots.entrants import Entrant, entrant
from ...rules.errors import OptionError, quoted
from ...rules.language import tr
from ...storage.text import decode, read_file

_CACHED_FUNCTION = type(lru_cache(print))
_NOT_THE_USERS = {*sys.stdlib_module_names, "forsale_furnace", "forsale_widgets"}


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, _CACHED_FUNCTION):  # which would be looked up by a name that only the notebook knows
            return _cached, (thing.__wrapped__, thing.cache_parameters())
        for module in random, np.random:
            if thing is _its_generator(module):  # a copy would repeat its numbers in every game
                return _its_generator, (module,)
        return super().reducer_override(thing)


def _its_generator(module: Any) -> Any:
    return module.choice.__self__


def _cached(function: Any, parameters: Any) -> Any:
    return lru_cache(**parameters)(function)


def _is_the_users(name: str, module: Any) -> bool:
    file = isinstance(module, ModuleType) and vars(module).get("__name__") == name and vars(module).get("__file__")
    return str(file).endswith(".py") and "-packages" not in str(file) and name.split(".")[0] not in _NOT_THE_USERS


def packed(bot: Entrant) -> bytes:
    """Return a bot with all that it uses of the user's own code and variables. Installed packages go by name."""
    with ExitStack() as stack, io.BytesIO() as content:
        for name, module in sys.modules.copy().items():
            if _is_the_users(name, module) and name not in cloudpickle.list_registry_pickle_by_value():
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
        try:
            _Pickler(content).dump(bot)
        except Exception as error:
            problem = tr(
                "Bot {name} cannot be copied to another process ({error}). "
                "Have it open a file, a lock or a connection inside its function."
            )
            raise OptionError(
                problem.format(name=quoted(bot.name), error=f"{type(error).__name__}: {error}")
            ) from error
        return content.getvalue()


def packed_file(name: str, path: Path) -> bytes:
    """Run a Python file, and return its bot as `packed` does: `choose`, or `bot`, or else its only function."""
    module = sys.modules["bot_file"] = ModuleType("bot_file")
    module.__file__ = str(path)
    sys.path.append(str(path.parent))  # last, so that a student's random.py hides nothing
    exec(compile(decode(read_file(path, OptionError), OptionError), path.name, "exec"), vars(module))
    own = [each for each in vars(module).values() if isinstance(each, FunctionType) and each.__module__ == "bot_file"]
    bot = vars(module).get("choose") or vars(module).get("bot") or (own[0] if len(own) == 1 else None)
    if bot is None:
        raise OptionError(tr('The file needs a function "choose(view)", or an object called "bot".'))
    return packed(replace(entrant(bot), name=name))

"""The games as environments for reinforcement learning."""

from importlib.util import find_spec
from typing import Any

from ..rules.errors import GameError
from ..rules.language import tr
from ..storage.new_game import simulated_game


class MissingExtra(GameError, ImportError):
    """A package that the kit installs only on request."""


def env(game: str, *, reward: str = "result", render_mode: str | None = None, **options: Any) -> Any:
    """Return a solo game as a Gymnasium `Env`, or the duel or the base game as a PettingZoo `AECEnv`.

    The last step's `reward` is the "result" (1, 0 or -1) or the final "lead". `render_mode` is "human" or "rgb_array".
    Other keywords are the game's options. `env.unwrapped` has the `game_state`, the `layout` of an observation, the
    name of each of the `actions`, and `bot(policy)`.

    >>> import forsale_furnace as ff
    >>> env = ff.env("forsale-solo", coins=12)
    >>> seen, _ = env.reset(seed=1)
    >>> [env.actions[action] for action in seen["action_mask"].nonzero()[0]]
    ['low', 'middle', 'high']
    """
    start = simulated_game(game, options)
    is_solo = len(start.deciders) == 1
    if not find_spec(package := "gymnasium" if is_solo else "pettingzoo"):
        problem = tr(
            'ff.env needs {package} for {game}. Run "pip install {package}", '
            'or install the kit with its extra "env", as pip install ".[env]" does in a clone.'
        )
        raise MissingExtra(problem.format(package=package, game=start.game))
    if is_solo:
        from .one_seat import SoloEnv

        return SoloEnv(start, reward, render_mode)
    from .several_seats import TableEnv

    return TableEnv(start, reward, render_mode)

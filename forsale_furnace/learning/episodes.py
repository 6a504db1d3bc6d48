"""What both kinds of environment share: observations, chance, rewards and pictures."""

import io
import random
from collections.abc import Callable, Iterable
from functools import partial, reduce
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..art import scene_of
from ..art.still import still
from ..art.svg import Art, rect
from ..rules.arguments import one_of, whole
from ..rules.errors import GameError, IllegalMove, with_accepted
from ..rules.language import tr
from ..rules.move import Move
from ..rules.state import CHANCE, State
from .encodings import ENCODINGS, by_place_in_firm

Observation = dict[str, NDArray[Any]]

RENDER_MODES = ["human", "rgb_array"]
# What an illegal action is given, by the kind of reward. It must be no better than a lost game.
PENALTIES = {"result": -1.0, "lead": -1000.0}
_FRAME = 820, 640  # a video needs frames of one size
_ACTIONS = {game: {move: action for action, move in enumerate(its.moves)} for game, its in ENCODINGS.items()}


def _legal_actions(state: State) -> dict[int, Move]:
    actions = _ACTIONS[state.game]
    return {actions[by_place_in_firm(state, move) if move.names else move]: move for move in state.legal_moves()}


def _observation(view: State, seat: str, legal: Iterable[int]) -> Observation:
    encoding = ENCODINGS[view.game]
    numbers: Any = bytearray() if encoding.most < 256 else []  # NumPy reads bytes much faster
    mask = bytearray(len(encoding.moves))
    for field in encoding.fields(view, seat).values():
        numbers.extend(field)
    for action in legal:
        mask[action] = 1
    return {"observation": np.array(numbers, np.float32), "action_mask": np.frombuffer(mask, np.int8)}


def _move_by(policy: Callable[[Observation], int], view: State) -> Move:
    legal = _legal_actions(view)
    if (action := int(policy(_observation(view, view.turn, legal)))) not in legal:
        raise IllegalMove(
            with_accepted(tr("The policy chose action {action}, which the mask forbids.", action=action), sorted(legal))
        )
    return legal[action]


class Episodes:
    """One game after another from the same set-up, with chance played inside."""

    def __init__(self, start: State, reward: str, render_mode: str | None) -> None:
        self._start = self._table = self._replayed = start
        self._moves: list[Move] = []
        self._reward = one_of(tr("reward called"), reward, PENALTIES)
        self.render_mode = None if render_mode is None else one_of(tr("render mode"), render_mode, RENDER_MODES)
        self.metadata: dict[str, Any] = {"name": start.game, "render_modes": RENDER_MODES, "render_fps": 2}
        self._luck = random.Random()
        self._legal: dict[int, Move] = {}
        encoding = ENCODINGS[start.game]
        fields = encoding.fields(start, start.deciders[0])
        ends = pairwise(accumulate(map(len, fields.values()), initial=0))
        self.layout = {name: slice(*part) for name, part in zip(fields, ends, strict=True)}
        self.actions = tuple(map(str, encoding.moves))

    @property
    def game_state(self) -> State:
        """The game as the kit's own state. Steps leave out its history, which is filled in here."""
        self._replayed = reduce(State.play, self._moves[len(self._replayed.history) :], self._replayed)
        return self._replayed

    def _spaces(self) -> tuple[Any, Any]:
        size, most = max(part.stop for part in self.layout.values()), ENCODINGS[self._start.game].most
        mask = spaces.Box(0, 1, (len(self.actions),), np.int8)
        return spaces.Dict(observation=spaces.Box(0, most, (size,)), action_mask=mask), spaces.Discrete(mask.shape[0])

    def _begin(self, seed: int | None) -> int | None:
        """Start a game, and return the seed as a plain number. With none, the luck goes on from the last game's."""
        if seed is not None:
            self._luck.seed(seed := whole("seed", seed, 0))
        self._table = self._replayed = self._start
        self._moves = []
        self._play(self._start.sample_chance(self._luck))
        return seed

    def _play(self, move: Move | None) -> None:
        """Play a move, and then chance's, up to the next decision or the end."""
        while move:
            self._moves.append(move)
            table = self._table = self._table.after_quietly(move)
            move = table.sample_chance(self._luck) if table.to_move == CHANCE else None
        self._legal = _legal_actions(self._table)
        if self.render_mode == "human":
            self.render()

    def _act(self, action: Any) -> dict[str, float]:
        """Make a move, and return each seat's reward if the game is then over.

        An action that the mask forbids ends the game and costs its seat alone, as in PettingZoo's classic games.
        """
        if not self._legal:
            raise GameError(tr("No game is under way. Call reset first."))
        state, number = self._table, action.item() if isinstance(action, np.ndarray | np.generic) else action
        if not (move := self._legal.get(whole("action", number, 0, len(self.actions) - 1))):
            self._legal = {}
            return dict.fromkeys(state.deciders, 0.0) | {state.turn: PENALTIES[self._reward]}
        self._play(move)
        return {} if self._legal else {seat: self._final_reward(seat) for seat in state.deciders}

    def _final_reward(self, seat: str) -> float:
        end = self._table
        if self._reward == "lead":
            return float(end.lead(seat))
        return -1.0 if seat not in end.winners else float(len(end.winners) == 1)

    def observe(self, agent: str) -> Observation:
        """Return what a seat sees. Its mask is empty unless it is to move."""
        state = self._table
        return _observation(state.view(agent), agent, self._legal if agent == state.turn else ())

    def bot(self, policy: Callable[[Observation], int]) -> Callable[[State], Move]:
        """Return a function from an observation to an action as a bot, for a board, a simulation or a tournament.

        >>> import forsale_furnace as ff
        >>> bot = ff.env("forsale-solo").bot(lambda seen: seen["action_mask"].argmax())
        >>> bot(ff.new_game("forsale-solo").play("deal 4 17 28"))
        <Move low>
        """
        bot: Any = partial(_move_by, policy)
        bot.name = getattr(policy, "__name__", "policy")
        return bot  # type: ignore[no-any-return]

    def render(self) -> Any:
        """Draw the table as an onlooker sees it. With no `render_mode`, return that view, which draws itself."""
        view = self.game_state.view()
        if self.render_mode == "human":
            from IPython.display import display

            return display(view, clear=True)  # type: ignore[no-untyped-call]
        return view if self.render_mode is None else _pixels(view)


def _pixels(view: State) -> NDArray[np.uint8]:
    import vl_convert
    from PIL import Image

    (width, height), scene = _FRAME, scene_of(view)
    frame = Art(rect(0, 0, *_FRAME, scene.cloth) + still(scene).centred(width / 2, height / 2, *_FRAME), *_FRAME)
    return np.array(Image.open(io.BytesIO(vl_convert.svg_to_png(frame.svg()))).convert("RGB"))

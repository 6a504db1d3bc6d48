"""What a board keeps beside a record, and how it comes back from a save or an upload.

The lines of one game share its id. Of those, the first to be finished is the game's result, and beside a real box the
last, since that corrects the others.
"""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from forsale_furnace import RecordError, State
from forsale_furnace.rules.games import GAMES
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.names import NAMES
from forsale_furnace.rules.wording import with_commas
from forsale_furnace.storage.links import Shared, is_shared, unpacked
from forsale_furnace.storage.records import Record, parse_record
from forsale_furnace.storage.saves import Saved, saved_games, seating_in

from ..games import COMPANIONS
from ..games.real_table import Dice
from .session import GUEST, PERSON, PLAYER_NAMES, SeatPlayer, Session, seated

_SAVED = (*PLAYER_NAMES, GUEST)
_STAGES = {"setup": tr("setting up"), "buying": tr("buying, round {round}"), "selling": tr("selling, round {round}")}


def settings_of(session: Session, is_behind: bool) -> dict[str, str]:
    """Return the fields saved with a session's record. `is_behind`: another page saved this game with more moves."""
    settings = session.seating | {"id": session.game_id} | ({} if session.own else {"history": "no"})
    return settings | ({"behind": "yes"} if is_behind else {})


def recorded_seating(state: State, seating: Mapping[str, str]) -> tuple[list[SeatPlayer] | None, Dice | None]:
    """Return the players and the dice that a record's comments name. They may have been edited, so None if unfit."""
    players: list[SeatPlayer] = [
        player if player in _SAVED else "steady" for player in str(seating.get("seats", "")).split()
    ]
    dice: Any = seating.get("dice")
    # No bot stands in for an only seat, or it would play the game out at once.
    fits = len(players) == len(state.deciders) and (len(players) > 1 or seating["seats"] in _SAVED)
    return players if fits else None, dice if dice in ("kit", "own") and state.game in COMPANIONS else None


def receivers_seats(state: State, were: Sequence[str]) -> list[str]:
    """Return who plays each seat of a game that is sent: the receiver the one to decide, and bots the others."""
    if state.to_move is None:
        return list(were)
    yours = were.index(PERSON) if PERSON in were else 0
    yours = state.deciders.index(state.to_move) if state.to_move in state.deciders else yours
    return [PERSON if n == yours else "steady" if was in (PERSON, GUEST) else was for n, was in enumerate(were)]


def received(record: Record, seating: Mapping[str, str]) -> Session | None:
    """Return the session of a record that someone has shared, or None for any other. It joins no game of the user's."""
    state, seed = record
    if not (shared := Shared.read(seating, state)):
        return None
    # With a seed it is the receiver's own download, perhaps after Undo.
    if seed is None and (shared.ply or 0) > len(state.history):
        raise RecordError(tr("This shared game is cut short. Copy all of its text, or ask for it again."))
    players, dice = recorded_seating(state, seating)
    if not players or PERSON not in players:
        players = [*receivers_seats(state, [*map(str, players or [PERSON] * len(state.deciders))])]
    return Session(state, seed, seated(state, were=players), dice, shared=shared)


def resumed(saved: Saved) -> Session:
    """Return the session of a save, or of a later one if a board has played on since it was listed."""
    if not os.path.exists(saved.path):
        saved = next((now for now in latest_lines(saved_games(saved.game)[0]) if now.game_id == saved.game_id), saved)
    state, seed = saved.open()
    players, dice = recorded_seating(state, saved.board)
    seats, shared = seated(state, were=players), Shared.read(saved.board, state)
    return Session(state, seed, seats, dice, own=is_own(saved), game_id=saved.game_id, saved=saved, shared=shared)


def uploaded(content: bytes | str, old: Session | None = None, known: str | None = None) -> Session:
    """Return a record's or a link's session, with the id `known`, or else that of a save with the same root and seed.

    A record that names no seats takes those of the `old` game, which it replaces.
    """
    content = unpacked(content)
    record, seating = parse_record(content), seating_in(content)
    if session := received(record, seating):
        session.game_id = known or session.game_id
        return session
    (state, seed), (players, dice) = record, recorded_seating(record.state, seating)
    if old and not players and (state.game, state.deciders) == (old.state.game, old.state.deciders):
        players, dice = list(old.seats.values()), dice or old.dice
    saves = [] if seed is None else saved_games(state.game)[0]
    # Not by the header's text, since an older save names fewer options.
    same = (saved for saved in saves if f"seed {seed}\n" in saved.record and saved.open().state.root == state.root)
    known = known or next((saved.game_id for saved in same), None)
    return Session(state, seed, seated(state, were=players), dice, own=state.to_move is not None, game_id=known)


def is_own(saved: Saved) -> bool:
    return saved.board.get("history") != "no" and not is_shared(saved.board)


def is_beside_box(saved: Saved) -> bool:
    return "dice" in saved.board or (not saved.board and saved.stage.at_table)


def latest_lines(saves: Sequence[Saved]) -> list[Saved]:
    """Return the newest save of each game, preferring those not marked "behind". The order of `saves` is kept."""
    in_turn = sorted(saves, key=lambda saved: "behind" in saved.board)
    latest = {saved.game_id: saved for saved in reversed(in_turn)}
    return [saved for saved in saves if latest[saved.game_id] is saved]


def own_games(saves: Sequence[Saved], with_shared: bool = False) -> list[Saved]:
    """Return each of the user's own games once: its result, or else its latest line. Shared games only if asked for."""
    own = [saved for saved in saves if is_own(saved) or (with_shared and is_shared(saved.board))]
    results = {saved.game_id: saved for saved in own if saved.finished}
    results |= {saved.game_id: saved for saved in reversed(own) if saved.finished and is_beside_box(saved)}
    return latest_lines([saved for saved in own if results.get(saved.game_id, saved) is saved])


def stage_of(saved: Saved) -> str:
    phase, round_, _ = saved.stage
    return _STAGES.get(phase, tr("round {round}")).format(round=round_)


def scores_of(saved: Saved) -> str:
    """Return the scores in words, without one that is still kept on a real table."""
    known = (seat for seat in saved.scores if saved.finished or seat != "player" or not saved.stage.at_table)
    # Not "Player 1 8".
    template = tr("{name} with {score}") if "p1" in saved.scores else tr_in("score", "{name} {score}")
    return with_commas(template.format(name=NAMES[seat], score=saved.scores[seat]) for seat in known)


def variant_of(saved: Saved) -> list[str]:
    """Return a save's level, and all else in which it differs from the game as published."""
    level, changes = saved.level, saved.options.changes() if saved.options else {}
    others = (name for name in changes if name != "production" and not (level and name in level.options))
    parts = [GAMES[saved.game].options_type.in_words(name, changes[name]) for name in others]
    parts += [tr("custom deck")] * saved.has_custom_deck
    origin = [tr_in("a game", "shared")] * is_shared(saved.board) + [tr("from a position")] * saved.is_from_position
    return [*origin, level.name, *parts] if level else origin + parts


def describe(saved: Saved, is_latest: bool = True) -> str:
    template = tr("{game}, {when}, {stage}, {scores}")
    if saved.finished:
        template = tr("{game}, {when}, {scores} (finished)")
    elif not is_latest:
        template = tr("{game}, {when}, {stage}, {scores} (line left behind)")
    game, when = GAMES[saved.game].title, saved.modified.strftime(tr_in("strftime", "%d %b %H:%M"))
    if variant := variant_of(saved):
        game = tr("{game} ({variant})", game=game, variant=with_commas(variant))
    stage = "" if saved.finished else stage_of(saved)
    return template.format(game=game, when=when, stage=stage, scores=scores_of(saved))

"""Summaries of saved games, for lists of games. A record without a summary is replayed once, and the result cached."""

import hashlib
import json
from typing import Any

from ..rules import language
from ..rules.errors import RecordError
from ..rules.state import State
from . import cache as disk_cache
from .records import parse_record

Summary = dict[str, Any]

_FILE = "summaries.json"
_MOST_KEPT = 10_000
_known: dict[str, Summary | str] = {}  # by a text's digest; a record that does not open has the reason


def summary_of(state: State) -> Summary:
    return {
        "game": state.game,
        "finished": state.to_move is None,
        "scores": state.scores,
        "winner": state.winner,
        "moves": len(state.history),
        "from_position": state.is_from_position,
        "stage": [state.phase, state.round, state.produces_at_table],
    }


class SummaryCache:
    """The summaries that one listing needs. It reads the cache when first asked, and `keep` writes it once."""

    def __init__(self) -> None:
        self._has_read = self._has_news = False

    def summary(self, record: str) -> Summary:
        key = hashlib.sha256(record.encode()).hexdigest()[:32]
        if key not in _known and not self._has_read:
            self._has_read = True
            _known.update(json.loads(disk_cache.read(_FILE, _recipe()) or "{}"))
        if key not in _known:
            self._has_news = True
            try:
                _known[key] = summary_of(parse_record(record).state)
            except RecordError as error:
                _known[key] = str(error)
        if isinstance(found := _known[key], str):
            raise RecordError(found)
        return found | {"scores": dict(found["scores"])}

    def keep(self) -> None:
        if self._has_news:
            disk_cache.write(_FILE, _recipe(), json.dumps(dict(list(_known.items())[-_MOST_KEPT:])).encode())


def _recipe() -> str:
    """Return a digest of all the code that replays a record, so that no summary outlives an upgrade."""
    return disk_cache.source_digest("rules", "storage") + language.current()  # a reason is in words

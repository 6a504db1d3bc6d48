"""When each of the user's mistakes is to be practised again: the `schedule` in the profile's section `practice`."""

from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from .profile import NEVER, as_dict, time_in

INTERVALS = (0, 1, 3, 7, 21)  # days until a mistake returns, by the right answers in a row. After one more it is learnt
_MOST = 1000  # the profile has a limit


class Standing(NamedTuple):
    """How often in a row a mistake was put right at the first try, and when it was last tried."""

    right: int
    when: datetime = NEVER

    @property
    def is_learnt(self) -> bool:
        return self.right >= len(INTERVALS)

    @property
    def days_left(self) -> int:
        """The days of the calendar until it returns, or 0 if it is due or learnt."""
        if self.is_learnt or self.when == NEVER:
            return 0
        days_since = max(0, (now().date() - self.when.astimezone().date()).days)
        return max(0, INTERVALS[self.right] - days_since)


Schedule = dict[str, Standing]  # by the key of the position


def now() -> datetime:
    return datetime.now().astimezone()


def read_schedule(entries: object) -> Schedule:
    """Return the entries that fit. A time that only a wrong clock can have given is left out, so its mistake is due."""
    schedule, earliest, latest = Schedule(), datetime(2000, 1, 1, tzinfo=UTC), now() + timedelta(days=1)
    for key, entry in as_dict(entries).items():
        right, when = as_dict(entry).get("right"), time_in(as_dict(entry).get("when"))
        if type(right) is int and right >= 0:
            schedule[key] = Standing(right, when if earliest < when < latest else NEVER)
    return schedule


def joined_schedules(ours: object, theirs: object) -> dict[str, Any]:
    """Return two stored schedules as one, the same in either order. The later try counts, or else the shorter row."""
    tries = [
        (standing.when, -standing.right, key, as_dict(entries)[key])
        for entries in (theirs, ours)
        for key, standing in read_schedule(entries).items()
    ]
    latest_last = dict[str, Any]()
    for *_, key, entry in sorted(tries, key=lambda tried: tried[:3]):
        latest_last.pop(key, None)
        latest_last[key] = entry
    return dict(list(latest_last.items())[-_MOST:])

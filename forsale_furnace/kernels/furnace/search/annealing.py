"""The search for the player's best production: simulated annealing over the plans of `plan.py`."""

from ...jit import inlined, njit
from ...rng import branch, uniform
from ..layout import MOST_EFFECTS, MOST_OWNED, NONE, Struct
from .plan import AGAIN, GUARDS, LINES, lift_caps, try_plan


@inlined
def _kinds(stock: int) -> int:
    """Return the guard bit of each kind that is present."""
    return stock + ~GUARDS & GUARDS


@inlined
def _move(places: Struct, source: int, target: int) -> None:
    place, step = places[source], 1 if target > source else -1
    while source != target:
        places[source] = places[source + step]
        source += step
    places[target] = place


@inlined
def _one_of(dice: int, die: int, number: int) -> int:
    """Return one of 0 to `number` - 1. Each 12 bits of the random number `dice` serve as a die."""
    return (dice >> 12 * die & 4095) * number >> 12


@inlined
def _turn_of(job: Struct, plan: Struct, line: int) -> int:
    """Return where a card stands in the order, or NONE."""
    for turn in range(job.length):
        if plan.order[turn] == line:
            return turn
    return NONE


@inlined
def _hold_back_rival(job: Struct, plan: Struct, first: int, wanted: int) -> None:
    """Lower by one the cap of another conversion that uses a resource in `wanted`. `first` is the one to help."""
    for offset in range(1, job.choice_count):
        other = (first + offset) % job.choice_count
        line, index = divmod(job.choices[other], MOST_EFFECTS)
        shared = _kinds(job.steps[line, index].takes) & _kinds(wanted)
        if shared and plan.done[line, index] > 0:
            plan.caps[line, index] = plan.done[line, index] - 1
            return


@inlined
def _change_conversion(job: Struct, plan: Struct, dice: int) -> bool:
    """Change a random conversion's cap or its card's turn in `plan`. Return whether it tried to lower a cap."""
    choice = _one_of(dice, 1, job.choice_count)
    for _ in range(job.choice_count):
        line, index = divmod(job.choices[choice], MOST_EFFECTS)
        if plan.done[line, index] != NONE:
            break
        choice = choice + 1 if choice + 1 < job.choice_count else 0
    step, done, way = job.steps[line, index], plan.done[line, index], _one_of(dice, 2, 8)
    if done == step.limit or (done > 0 and way == 0):
        plan.caps[line, index] = done - 1 if dice >> 48 & 3 else _one_of(dice, 3, done)
        return True
    held_back, turn = plan.caps[line, index] <= done, _turn_of(job, plan, line)
    plan.caps[line, index] = done + 1 if held_back and dice >> 48 & 1 else step.limit
    if way < 3 or (turn == NONE and not held_back):
        _hold_back_rival(job, plan, choice, step.takes)
        return True
    if turn != NONE and not held_back:
        later = turn + _one_of(dice, 3, job.length - turn)
        if way < 5:
            _move(plan.order, turn, later)
        elif way < 7:
            _move(plan.order, later, turn)
        else:
            _move(plan.order, turn, _one_of(dice, 3, turn))
    return False


@inlined
def _change_upgrades(job: Struct, plan: Struct, dice: int) -> bool:
    """Add, swap or drop one upgrade in `plan`, and perhaps reorder its cards. Return whether it only dropped one."""
    done = plan.upgrades_done
    if done and (done == job.candidates or _one_of(dice, 3, 6) == 0):
        _move(plan.ranking, _one_of(dice, 1, done), done - 1)
        plan.upgrades = done - 1
        return True
    rank, other = _one_of(dice, 1, done + 1), done + _one_of(dice, 2, job.candidates - done)
    plan.ranking[rank], plan.ranking[other] = plan.ranking[other], plan.ranking[rank]
    if rank == done:
        plan.upgrades = job.candidates
    turn = _turn_of(job, plan, plan.ranking[other])
    if turn != NONE and dice >> 48 & 1:
        _move(plan.order, turn, 0)
    turn = _turn_of(job, plan, plan.ranking[rank])
    if turn != NONE and dice >> 49 & 1:
        _move(plan.order, turn, job.length - 1)
    return False


@njit(_nrt=False)
def _change(job: Struct, plan: Struct, dice: int) -> bool:
    """Make one random change to `plan`. Return whether it tried to lower a cap or the number of upgrades."""
    kind = _one_of(dice, 0, 19 if job.may_rerun else 16)
    if kind < 9 and job.choice_count:
        return _change_conversion(job, plan, dice)
    if kind < 12 and job.candidates:
        return _change_upgrades(job, plan, dice)
    if kind == 16:
        index = _one_of(dice, 1, job.counts[plan.rerun, 1])
        step = job.steps[plan.rerun, index]
        plan.caps[AGAIN, index] = _one_of(dice, 2, step.limit + 1) if step.takes else step.limit
        return True
    if kind > 16:
        plan.rerun = _one_of(dice, 1, job.owned)
        lift_caps(plan, AGAIN)
        _move(plan.order, _turn_of(job, plan, AGAIN), job.length - 1)
        after = _turn_of(job, plan, plan.rerun) + 1
        _move(plan.order, job.length - 1, after + _one_of(dice, 2, job.length - after))
    elif job.length:
        _move(plan.order, _one_of(dice, 1, job.length), _one_of(dice, 2, job.length))
    return False


@njit(_nrt=False)
def improve(job: Struct, plan: Struct, tries: int, heat: float, key: int) -> float:
    """Anneal from a plan, leave the best that was met in its place, and return its value."""
    plan.value = try_plan(job, plan)
    job.current = plan
    for attempt in range(tries):
        job.trial = job.current
        dice = branch(key, 3 * attempt)
        holds_back = _change(job, job.trial, dice)
        if dice >> 50 & 3 == 0:
            holds_back |= _change(job, job.trial, branch(key, 3 * attempt + 1))
        value = job.trial.value = try_plan(job, job.trial)
        roll = uniform(key, 3 * attempt + 2)
        slack = heat * job.heat * (1 - attempt / tries) * roll * roll
        if value >= job.current.value - slack and not (holds_back and value == job.current.value and roll > 0.1):
            job.current = job.trial
            if value > plan.value:
                _copy(job.trial, plan)
    return float(plan.value)


@inlined
def _copy(plan: Struct, to: Struct) -> None:
    to.value, to.upgrades, to.rerun = plan.value, plan.upgrades, plan.rerun
    for place in range(MOST_OWNED):
        to.order[place], to.ranking[place] = plan.order[place], plan.ranking[place]
    for line in range(LINES):
        for index in range(MOST_EFFECTS):
            to.caps[line, index] = plan.caps[line, index]

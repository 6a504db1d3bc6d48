"""What the end of a round is worth: the final lead that the expert can expect from it, and the chance to win.

Both firms are valued from their cards' effects, never from their ids, so the fitted weights serve any deck.

* The player's future is close to a linear programme, whose value is the least, over all price lists, of what the stock
  and the cards' profits come to at those prices. The model is the mean of GROUPS such minima, of PIECES lists each.
* The automa's future is played out: its productions to the end of the game in each of FUTURES made-up futures, poor
  and rich, with and without new companies. The model is a weighted sum of what it earns in them.

`scripts/fit_furnace_values.py` fits the weights, and `scripts/fit_furnace_mends.py` those for a few mended cards.
"""

from __future__ import annotations

import json
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ....rules.furnace.deck import MOST_CARDS, standard_deck
from ....rules.furnace.pieces import ROUNDS, FurnaceOptions
from ...batch import Floats
from ...jit import inlined, njit
from ..firms import automa_produces, copy_firm, take
from ..layout import KINDS, MIXED, MONEY, MOST_EFFECTS, NO_CAPITALIST, NONE, TOKEN, Struct, packed_rules
from .likeness import drift, is_near

Weights = dict[str, Floats]  # for the end of one round

WEIGHTS = Path(__file__).with_name("weights.json")
GROUPS, PIECES = 8, 4
UNITS = GROUPS * PIECES
_POINTS = (1.5, 4.5, 8.0)  # of the automa's discs that are compensated in a round
FUTURES = 5 * len(_POINTS)
_CARDS_A_ROUND = 2.4  # that the player wins
# After the last round only the tie-breaks are left, and all of them together are worth less than 1 money.
_A_CARD, _A_RESOURCE = 1e-2, 1e-5
_STEPS, _REACH = 128, 10  # for each unit of log odds; a lookup costs less than `exp`
_LOGISTIC = 1 / (1 + np.exp(-(np.arange(-_STEPS * _REACH, _STEPS * _REACH) + 0.5) / _STEPS))

VALUES = np.dtype(
    [
        ("cards", "f4", (MOST_CARDS, 2, UNITS)),  # basic, upgraded
        ("companies", "f4", UNITS),  # the sum of their basic sides
        ("to_come", "f8"),  # how many of the undealt companies' mean the player can count on
        ("prices", "f4", (KINDS, UNITS)),
        ("bias", "f4", (NO_CAPITALIST + 1, UNITS)),
        ("future_cards", "i8", (FUTURES, 2)),  # won in every round
        ("future_resources", "i8", FUTURES),
        ("future_weights", "f8", FUTURES),
        *((name, "f8") for name in ("automa_card", "automa_resource")),
        ("automa_bias", "f8", NO_CAPITALIST + 1),
        ("unit", "f8"),  # 1 money of the standard deck, in this one
        *((name, "f8") for name in ("slope", "offset")),  # from a lead to the log odds of a win; no slope at the end
    ],
    align=True,
)


@cache
def fitted() -> list[Weights]:
    rounds = json.loads(WEIGHTS.read_text(encoding="utf-8"))["rounds"]
    return [{name: np.array(numbers) for name, numbers in weights.items()} for weights in rounds]


@lru_cache(maxsize=8)
def values_for(options: FurnaceOptions) -> Struct:
    """Return a VALUES record for each round. Kernels only read them."""
    return build_values(options, fitted(), is_near(options.deck))


def build_values(options: FurnaceOptions, rounds: list[Weights], near: bool) -> Struct:
    rules, built_in = packed_rules(options), packed_rules(replace(options, deck=standard_deck()))
    effects, standard, values = Effects.of(rules), Effects.of(built_in), np.zeros(ROUNDS, VALUES)
    if near:
        # Other prices or other typical companies would move the estimate far more than a few mends move the game.
        rates, unit = np.ones(KINDS), 1.0
        values["future_cards"], values["future_resources"] = _futures(built_in, standard)
        values["future_cards"][values["future_cards"] != NONE] += len(options.deck.cards)
    else:
        rates, unit = effects.rates() / standard.rates(), effects.sales() / standard.sales()
        values["future_cards"], values["future_resources"] = _futures(rules, effects)
    values["unit"] = unit
    for turn, (row, weights) in enumerate(zip(values, rounds, strict=False)):
        scaled = {"rates": weights["rates"] * rates[:, None], "upgrade_cost": weights["upgrade_cost"] * rates[TOKEN]}
        cards = effects.worth(weights | scaled)
        row["cards"][: len(cards)], row["companies"] = cards, cards[rules["startups"] :, 0].sum(axis=0)
        row["to_come"], row["prices"] = to_come(turn), weights["prices"] * rates[:, None]
        row["bias"] = (weights["bias"] + weights["capitalist"] + weights["shift"]) * unit
        row["bias"] += weights["mends"] @ drift(options.deck) if near else 0
        row["future_weights"], row["automa_bias"] = weights["futures"], weights["automa_capitalist"] * unit
        row["automa_resource"] = weights["automa_resource"] * rates.mean()
        row["slope"], row["offset"] = weights["slope"] / unit, weights["offset"]
    last = values[-1]
    last["cards"], last["automa_card"], last["prices"], last["automa_resource"] = *[_A_CARD] * 2, *[_A_RESOURCE] * 2
    return values


def to_come(turn: int) -> float:
    """Return how many companies the player can still count on. One won later works in fewer productions."""
    return _CARDS_A_ROUND * (ROUNDS - turn) / 2


class Effects(NamedTuple):
    """A deck's effects by [card, effect]; those that a card lacks have a limit of 0."""

    takes: Floats  # [card, effect, kind]
    gives: Floats
    money: Floats
    limits: Floats  # [card, (basic, upgraded), effect]

    @classmethod
    def of(cls, rules: Struct) -> Effects:
        cards = rules["cards"][: rules["startups"] + rules["companies"]]
        effects, basic = cards["effects"], np.arange(MOST_EFFECTS) < cards["count"][:, :1]
        limits = effects["limit"][:, None] * np.stack([basic, ~basic], axis=1)
        return cls(*(array.astype(float) for array in (effects["takes"], effects["gives"], effects["money"], limits)))

    def margins(self, rates: Floats) -> Floats:
        """Return what one use makes under each price list, by [card, effect, unit]."""
        return np.maximum(0, (self.gives - self.takes) @ rates + self.money[..., None])

    def worth(self, weights: Weights) -> Floats:
        """Return each card's worth by [card, (basic, upgraded), unit]. A basic side includes the option to upgrade."""
        basic, extra = np.moveaxis(self.limits @ self.margins(weights["rates"]), 1, 0)
        option = np.maximum(0, weights["later_uses"] * extra - weights["upgrade_cost"])
        return np.stack([weights["uses"] * basic + option, weights["uses"] * (basic + extra)], axis=1)

    def rates(self) -> Floats:
        """Return what a resource of each kind sells for, on average."""
        each = self.money / np.maximum(1, self.takes.sum(axis=2))
        sold = self.takes * (self.money > 0)[..., None]
        overall = each.sum() / np.count_nonzero(each) if each.any() else 1.0
        rates: Floats = ((sold * each[..., None]).sum(axis=(0, 1)) + overall) / (sold.sum(axis=(0, 1)) + 1)
        return rates

    def sales(self) -> float:
        """Return the money that a card can bring in one production, on average."""
        return max(0.1, float((self.limits.sum(axis=1) * self.money).sum(axis=1).mean()))


def _futures(rules: Struct, effects: Effects) -> tuple[list[tuple[int, int]], list[int]]:
    """Return each future's companies and resources: five sets of typical companies, with each compensation."""
    companies = np.arange(rules["startups"], rules["startups"] + rules["companies"])
    cards, sold = rules["cards"][companies], (effects.limits.sum(axis=1) * (effects.money > 0))[companies]
    money = (sold * effects.money[companies]).sum(axis=1)
    resources = (sold * effects.takes[companies].sum(axis=2)).sum(axis=1)

    def ranked(keys: Floats, among: Any, share: float) -> int:
        order = companies[among][np.argsort(keys[among], kind="stable")]
        return int(order[int(share * len(order))]) if len(order) else NONE

    poor, fair, rich = (ranked(money / np.maximum(1, resources), money > 0, share) for share in (0.25, 0.55, 0.9))
    extractor = ranked(cards["extracts"][:, 1], money == 0, 0.6)
    outcomes = (extractor, NONE), (poor, NONE), (fair, NONE), (rich, NONE), (extractor, fair)
    a_point = cards["automa_gets"].mean()
    compensation = [round(a_point * points) for points in _POINTS]
    return [outcome for outcome in outcomes for _ in _POINTS], compensation * len(outcomes)


@njit(_nrt=False)
def price_job(job: Struct, rules: Struct, values: Struct, game: Struct, player: Struct) -> None:
    """Fill in the job's prices, base and upgrade worths, with which `try_plan` values the end of a production."""
    job.heat = values.unit
    dealt = game.dealt.shape[1] * (game.round + 1)
    share = values.to_come / max(1, rules.companies - dealt)
    for unit in range(UNITS):
        job.base[unit] = values.bias[player.capitalist, unit] + share * values.companies[unit]
        for kind in range(KINDS):
            job.prices[kind, unit] = values.prices[kind, unit]
    for turn in range(game.round + 1):
        for card in game.dealt[turn]:
            _add(job.base, values.cards[card, 0], -share)
    for place in range(player.count):
        sides = values.cards[player.cards[place]]
        _add(job.base, sides[player.upgraded >> place & 1], 1.0)
        for unit in range(UNITS):
            job.upgrade_worth[place, unit] = sides[1, unit] - sides[0, unit]


@inlined
def _add(total: Floats, row: Floats, factor: float) -> None:
    for unit in range(UNITS):
        total[unit] += np.float32(factor) * row[unit]


@njit(_nrt=False)
def automa_worth(rules: Struct, values: Struct, turn: int, automa: Struct, spare: Struct, earnings: Floats) -> float:
    """Return the automa's money after a production plus its prospects. `earnings` gets those of each future."""
    worth = automa.stock[MONEY] + values.automa_bias[automa.capitalist]
    worth += values.automa_card * automa.count + values.automa_resource * automa.stock[MIXED]
    for future in range(FUTURES if turn < ROUNDS - 1 else 0):
        copy_firm(automa, spare)
        for _ in range(turn + 1, ROUNDS):
            for card in values.future_cards[future]:
                if card != NONE:
                    take(spare, card)
            spare.stock[MIXED] += values.future_resources[future]
            automa_produces(rules, spare)
        earnings[future] = spare.stock[MONEY] - automa.stock[MONEY]
        worth += values.future_weights[future] * earnings[future]
    return float(worth)


@inlined
def win_chance(values: Struct, lead: float) -> float:
    if not values.slope:
        return 1.0 if lead > _A_RESOURCE / 2 else 0.0 if lead < -_A_RESOURCE / 2 else 0.5
    step = (values.slope * lead + values.offset + _REACH) * _STEPS
    return float(_LOGISTIC[int(min(max(step, 0.0), len(_LOGISTIC) - 1.0))])

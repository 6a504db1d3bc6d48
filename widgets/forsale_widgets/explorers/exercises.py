"""The notebooks' exercises, and the panel that sets one. Each answer is worked out then, by the rules or by games."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from html import escape
from itertools import combinations, count
from math import comb
from typing import Any, NamedTuple

import ipywidgets as widgets

from forsale_furnace import Move, new_game, read_record
from forsale_furnace.analysis import intervals
from forsale_furnace.analysis.comparison import compare
from forsale_furnace.analysis.simulation import simulate, simulation
from forsale_furnace.art.furnace.faces import in_signs
from forsale_furnace.rules.arguments import one_of
from forsale_furnace.rules.errors import GameError, quoted, with_accepted
from forsale_furnace.rules.event import Goods
from forsale_furnace.rules.forsale.state import CHEQUES
from forsale_furnace.rules.furnace import automa
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.rules.furnace.pieces import DUMMY, Firm, FurnaceOptions
from forsale_furnace.rules.games import FURNACE, SOLO
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.spelling import fold
from forsale_furnace.rules.wording import listed, sentences
from forsale_furnace.studies.forsale.duel_ending import Ending, needing_a_mix
from forsale_furnace.studies.forsale.economics import cheque_pairs
from forsale_furnace.studies.furnace.disc_odds import exact_chance

from ..common.panel import Panel, row
from ..lessons.furnace.positions import firms

_GAMES, _SEED = 5000, 1  # as in the explorers
_LAST_LAP = """game furnace-solo; set capitalists none; startups S1 S2; row C01 C02 C03 C04 C05 C06
roll 2; roll 2; draw 4; bid 4 on 3; roll 5; roll 5; draw 3; bid 3 on 2; roll 6; roll 6; draw 2"""
_NUMBER = r"\d[\d,]{0,14}(?:\.\d*)?|\.\d+"
_TYPED = re.compile(
    rf"(?:about |[~≈+] ?)?(?P<sign>-?) ?(?P<top>{_NUMBER})(?P<scale> ?(?:k|thousand)\b|[千万割])?"
    rf"(?:(?: [a-z]+)? ?(?:[/⁄]|in|of|out of) ?(?P<foot>{_NUMBER}))? ?(?P<percent>%|per ?cent)?[a-z .]{{0,20}}"
)
_SCALES = {None: 1, "万": 10_000, "割": 0.1}  # any other is a thousand
_FROM_JAPANESE = {
    rf"({_NUMBER})(?:分の|(?:回|通り)?(?:に|中))({_NUMBER})": r"\2/\1",
    "パーセント": "%",
    r"^(?:約|およそ|お金|コイン|石炭) ?| ?(?:枚|個|回|通り|点|金|ゲーム|コイン)?(?:くらい|ぐらい)?(?:です)?。?$": "",
    "^(?:ー|マイナス)": "-",
}
_FORMS = {True: tr("a chance, as in 1/4, 25% or 0.25"), False: tr("a number, as in 12")}


class Task(NamedTuple):
    question: str
    value: float
    hint: str
    worked: str
    slips: Sequence[tuple[float, str]] = ()  # likely wrong answers, each with what is wrong
    within: float = 0
    is_chance: bool = False
    code: str = ""  # lines of pandas that find the answer, shown with the worked one


def devil_card() -> Task:
    held, card = 5, standard_deck()["C15"]
    sale = card.upgraded[0]
    money = automa.sell(firms(automa=Firm((card.id,), frozenset([card.id]), Goods(mixed=held)))).scores["automa"]
    return Task(
        tr(
            "The automa has gathered {held} coal and nothing else. It comes to the sale “{sales}”. How much does it "
            "earn?",
            held=held,
            sales=in_signs([sale]),
        ),
        money,
        tr("What does the automa pay with, and how often may the sale be made?"),
        tr(
            "To the automa any resource is a token. It could pay {held} times, but the limit is {limit}, so it earns "
            "{limit} × {price} = {money}. With the same coal you would earn nothing here.",
            held=held,
            limit=sale.limit,
            price=sale.gives.money,
            money=money,
        ),
        [
            (0, tr("That is what you would earn.")),
            (held * sale.gives.money, tr("Mind the limit of {limit}.", limit=sale.limit)),
        ],
    )


def many_intervals() -> Task:
    cards = len(standard_deck().companies)
    chance = 1 - 0.95**cards
    return Task(
        tr(
            "Suppose that the {cards} intervals were independent, and that each holds its card's true worth 95% of "
            "the time. What is the chance that at least one misses?",
            cards=cards,
        ),
        chance,
        tr("Start from the chance that all of them hold."),
        tr(
            "All hold with a chance of 0.95 to the power of {cards}, which is {all_hold:.0%}. So at least one misses "
            "{chance:.0%} of the time, and {misses:.1f} miss on average.",
            cards=cards,
            all_hold=1 - chance,
            chance=chance,
            misses=0.05 * cards,
        ),
        [(0.05, tr("That is the chance for one interval.")), (1 - chance, tr("That is the chance that none misses."))],
        0.01,
        is_chance=True,
    )


def last_disc() -> Task:
    state: Any = read_record(_LAST_LAP.replace("; ", "\n"))
    bid = Move("bid", (2, 1))
    chance = exact_chance(state, bid, 1000) or Fraction()
    taken = [slot for slot, lot in enumerate(state.row, 1) if any(disc.seat == DUMMY for disc in lot.discs)]
    rolls = [roll for roll in range(1, 7) if state.play(bid).play(f"roll {roll}").events[-1].slot == 1]
    return Task(
        tr(
            "The dummy has only its 4 left, and the automa only its 1. The dummy's other discs lie on slots {taken}, "
            "and your 4 on slot 3. You put your 2 on slot 1, which is empty. What is your chance to get that card?",
            taken=listed(taken),
        ),
        float(chance),
        tr("Follow each of the six rolls. Where the dummy cannot place it moves right, and after slot 6 comes slot 1."),
        tr(
            "The automa's 1 cannot beat you, so only the dummy's roll matters. Rolls of {rolls} end on slot 1, and "
            "the others on slot 4. That leaves you {safe} rolls in 6, or {chance}.",
            rolls=listed(rolls),
            safe=6 - len(rolls),
            chance=chance,
        ),
        [(5 / 6, tr("A roll of 1 is not the only one that ends on slot 1."))],
        0.006,
        is_chance=True,
    )


def unsold_coal() -> Task:
    games = 1000
    played = simulation(FURNACE, "seasoned", games, _SEED, progress=False)
    coal = played.ledger.query("seat == 'player' and goods == 'coal'")
    gains = coal.pivot_table("amount", "game", "round", "sum", fill_value=0).reindex(range(games), fill_value=0)
    held = [intervals.mean(stock) for _, stock in gains.cumsum(axis=1).items()]
    return Task(
        tr(
            "How much coal is left unsold, by round? Take the ledger of {games:,} games of seasoned, from seed "
            "{seed}. How much coal does the player hold after round 4, on average?",
            games=games,
            seed=_SEED,
        ),
        held[-1].value,
        tr(
            "In played.ledger, keep the player's rows of coal. Add up their amounts, and divide by the number of games."
        ),
        tr(
            "After each round it holds {stocks}. So coal piles up early, and the pile is never cleared. The automa "
            "could spend it on any sale.",
            stocks=listed(f"{stock:.1f}" for stock in held),
        ),
        [(gains[4].mean(), tr("That is what round 4 adds. Count the earlier rounds too."))],
        0.1,
        code=f'played = ff.simulation("furnace-solo", "seasoned", games={games}, seed={_SEED})\n'
        "coal = played.ledger.query(\"seat == 'player' and goods == 'coal'\")\n"
        f'coal.groupby("round").amount.sum().cumsum() / {games}',
    )


def narrower() -> Task:
    def reach(games: int) -> float:
        rate = intervals.win_rate(games / 2, games)
        return 100 * (rate.high - rate.value)

    needed = next(games for games in count(_GAMES, 1000) if reach(games) < 1.001 * reach(_GAMES) / 2)
    return Task(
        tr(
            "With {games:,} games, a win rate near 50% is known to within {reach:.1f} points. How many games would "
            "halve that?",
            games=_GAMES,
            reach=reach(_GAMES),
        ),
        needed,
        tr("An interval shrinks with the square root of the number of games."),
        tr(
            "The width goes with 1 ÷ √games, so half the width takes four times the games: {needed:,}, which give "
            "{reach:.2f} points. Twice the games give only {doubled:.2f}.",
            needed=needed,
            reach=reach(needed),
            doubled=reach(2 * _GAMES),
        ),
        [(2 * _GAMES, tr("Twice the games take off less than a third."))],
        needed / 20,
    )


def always_high() -> Task:
    state: Any = new_game(SOLO)
    coins, bid, prices = state.options.coins, state.bid, []
    while not (state := state.play(state.seeded_chance(_SEED))).why_not("high"):
        prices.append(state.price("high"))
        state = state.play("high")
    return Task(
        tr(
            "You have {coins} coins, and the dummy's bid is {bid}. How many high cards can you buy in a row?",
            coins=coins,
            bid=bid,
        ),
        len(prices),
        tr("Each high card costs the bid + 1, and then raises the bid."),
        tr(
            "They cost {prices}, which makes {total}. The next would cost {price}, so you get {cards}.",
            prices=listed(prices),
            total=sum(prices),
            price=state.price("high"),
            cards=len(prices),
        ),
        [(coins // prices[0], tr("The price does not stay where it began."))],
    )


def high_early() -> Task:
    played = simulation(SOLO, "seasoned", _GAMES, _SEED, progress=False)
    first, won = played.bids.query("round == 1").set_index("game")["action"], played.games["winner"] == "player"
    high, low = (intervals.win_rate(won[first == card].sum(), (first == card).sum()) for card in ("high", "low"))
    return Task(
        tr(
            "Does bidding high early pay? Take the bids of {games:,} solo games of seasoned, from seed {seed}. How "
            "often does it win the games in which it took the high card in round 1?",
            games=_GAMES,
            seed=_SEED,
        ),
        high.value,
        tr("In played.bids, keep round 1. Then group the winners in played.games by that round's action."),
        tr(
            "It wins {high:.1%} of those {games:,} games, and {low:.1%} of the {others:,} in which it took the low "
            "card. But that is a correlation: seasoned chooses by the cards, so the two groups had different deals. "
            "It does not show that low would have done better in the same games. For that, play each deal both ways.",
            high=high,
            games=high.games,
            low=low,
            others=low.games,
        ),
        [(low.value, tr("That is how often it wins after taking the low card."))],
        0.006,
        is_chance=True,
        code=f'played = ff.simulation("forsale-solo", "seasoned", games={_GAMES}, seed={_SEED})\n'
        'first = played.bids.query("round == 1").set_index("game").action\n'
        '(played.games.winner == "player").groupby(first).mean()',
    )


def beat_both() -> Task:
    deck, card = (3, 9, 14, 20, 26, 29), 22
    flips, lower = list(combinations(deck, 2)), sum(other < card for other in deck)
    wins = sum(card > max(flip) for flip in flips)
    return Task(
        tr(
            "The dummy's deck holds {deck}. You play {card}, and it flips two. What is your chance of the best cheque?",
            deck=listed(deck),
            card=card,
        ),
        wins / len(flips),
        tr("Count the pairs that it can flip, and then those with both cards below yours."),
        tr(
            "It can flip {flips} pairs. You beat {lower} of its cards, which make {wins} pairs, so the chance is "
            "{wins}/{flips}, or {chance:.0%}. Needing both is why only a top card is safe.",
            flips=len(flips),
            lower=lower,
            wins=wins,
            chance=wins / len(flips),
        ),
        [
            (lower / len(deck), tr("That is the chance to beat one card.")),
            ((lower / len(deck)) ** 2, tr("It cannot flip the same card twice.")),
        ],
        0.006,
        is_chance=True,
    )


def zero_cheque() -> Task:
    pairs, sets = cheque_pairs("lowest"), comb(len(CHEQUES), 3)
    chance = float(pairs["chance"][pairs["worse"] == 0].sum())
    any_zero = 1 - comb(len(CHEQUES) - 2, 3) / sets
    return Task(
        tr(
            "Two of the {cheques} cheques are worth 0. What is the chance that the loser of a duel's first sale gets "
            "one?",
            cheques=len(CHEQUES),
        ),
        chance,
        tr("The lowest of the three is discarded. What must come up for a 0 to stay?"),
        tr(
            "Both 0s must come up, with any of the other {others} cheques. There are {sets:,} sets of three, so the "
            "chance is {others}/{sets:,}, which is 1 in {odds:.0f}, or {chance:.2%}.",
            others=round(chance * sets),
            sets=sets,
            odds=1 / chance,
            chance=chance,
        ),
        [(any_zero, tr("That is the chance that a 0 comes up, but a single 0 is discarded."))],
        0.0003,
        is_chance=True,
    )


def _another_ending() -> tuple[Ending, str]:
    ending = needing_a_mix(2)
    (low, high), (lower, higher) = (held.hand for held in ending.state.holdings)
    (a, b), (c, d) = ending.chances
    words = tr(
        "In another ending, your {low} wins the game {a:.0%} of the time against their {lower}, and {b:.0%} "
        "against their {higher}. Your {high} wins it {c:.0%} and {d:.0%} of the time."
    )
    return ending, words.format(low=low, high=high, lower=lower, higher=higher, a=a, b=b, c=c, d=d)


def best_mix() -> Task:
    ending, table = _another_ending()
    (a, b), (c, d), often = *ending.chances, ending.best_mix
    return Task(
        sentences(table, tr("How often should you play the higher card?")),
        often,
        tr("Find the mix at which both of their cards leave you the same chance."),
        tr(
            "Call it p. Their lower card leaves you {a:.2f} × (1 − p) + {c:.2f} × p, and their higher one {b:.2f} × "
            "(1 − p) + {d:.2f} × p. These are equal at p = {top:.2f} ÷ {foot:.2f} = {often:.0%}."
        ).format(a=a, b=b, c=c, d=d, top=abs(a - b), foot=abs(a - b - c + d), often=often),
        [(1 - often, tr("That is how often to play the lower card."))],
        0.011,
        is_chance=True,
    )


def mix_worth() -> Task:
    ending, table = _another_ending()
    (a, _), (c, _), often = *ending.chances, ending.best_mix
    mixed, single = float(ending.against(often).min()), float(ending.chances.min(axis=1).max())
    return Task(
        sentences(table, tr("With the best mix, how often do you win against a rival who knows that mix?")),
        mixed,
        tr("Put the best mix into either of the two lines. They give the same."),
        tr(
            "The best mix plays the higher card {often:.0%} of the time. Against their lower card that wins {a:.2f} "
            "× {rest:.2f} + {c:.2f} × {often:.2f} = {mixed:.0%}, and as much against the other. Always playing one "
            "card would win {single:.0%} at most."
        ).format(often=often, rest=1 - often, a=a, c=c, mixed=mixed, single=single),
        [(single, tr("That is the most that one card can promise."))],
        0.011,
        is_chance=True,
    )


def even_game() -> Task:
    games = simulate(FURNACE, "seasoned", _GAMES, _SEED, progress=False)
    start = round((games["score_automa"] - games["score_player"]).median())
    won = (simulate(FURNACE, "seasoned", _GAMES, _SEED, progress=False, head_start=start)["winner"] == "player").sum()
    return Task(
        tr("In Furnace, with all else as published, what head start gives seasoned an even chance?"),
        start,
        tr("Choose Head start in the Furnace designer, and move it until the player wins half of the games."),
        tr(
            "Money buys nothing, so a head start moves each lead by just that much. Seasoned ends {start} or more "
            "behind in about half of its games, so that is the head start. With it, it wins {win_rate:.1%} of "
            "{games:,} games.",
            start=start,
            win_rate=intervals.win_rate(int(won), _GAMES),
            games=_GAMES,
        ),
        [(-start, tr("A negative head start goes to the automa."))],
        2,
    )


def fair_price() -> Task:
    def change(price: int) -> intervals.Estimate:
        changes = {"automa_compensation": "printed", "upgrade_price": price}
        table = compare(FURNACE, "seasoned", changes, _GAMES, _SEED, progress=False).set_index("measure")
        return intervals.Estimate(*table[["difference", "low", "high", "games"]].T["score_automa"])

    found = {int(price): change(int(price)) for price in FurnaceOptions.described()["upgrade-price"].choices}
    best = min(found, key=lambda price: abs(found[price].value))
    changes = listed(tr("{change:+.1f} at a price of {price}", change=found[price], price=price) for price in found)
    return Task(
        tr(
            "Give the automa its printed compensation. Against seasoned, which upgrade price then brings its mean "
            "score closest to that of the published game?"
        ),
        best,
        tr("Set both house rules in the Furnace designer, and look for the change in the automa's score nearest 0."),
        tr(
            "In {games:,} pairs of games, its score changes by {changes}. So the price is {best}.",
            games=_GAMES,
            changes=changes,
            best=best,
        ),
    )


TASKS: dict[str, Callable[[], Task]] = {
    "devil-card": devil_card,
    "many-intervals": many_intervals,
    "last-disc": last_disc,
    "unsold-coal": unsold_coal,
    "narrower": narrower,
    "always-high": always_high,
    "high-early": high_early,
    "beat-both": beat_both,
    "zero-cheque": zero_cheque,
    "best-mix": best_mix,
    "mix-worth": mix_worth,
    "even-game": even_game,
    "fair-price": fair_price,
}


def _number(digits: str) -> float:
    """Read digits in which a comma sets off thousands where it can, and is otherwise a decimal point."""
    in_thousands = re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?", digits)
    return float(digits.replace(",", "" if in_thousands else "."))


def read_answer(typed: str, is_chance: bool) -> float:
    """Return the number in an answer such as "1 in 4", "25%" or "20k". A bare chance over 1 is a percentage."""
    plain = re.sub(r"(?<=\d) (?=\d{3}\b)", "", fold(typed[:100]))
    for japanese, meant in _FROM_JAPANESE.items():
        plain = re.sub(japanese, meant, plain)
    try:
        if found := _TYPED.fullmatch(plain):
            value = _number(found["top"]) / _number(found["foot"] or "1") * (-1 if found["sign"] else 1)
            value *= _SCALES.get(found["scale"], 1000)
            return value / 100 if found["percent"] or (is_chance and value > 1 and not found["foot"]) else value
    except (ValueError, ZeroDivisionError):
        pass
    raise GameError(with_accepted(tr("{typed} is not a number.", typed=quoted(typed)), _FORMS[is_chance]))


class exercise(Panel):
    """Set the exercise of this name. `check` takes an answer as it might be typed, and returns whether it is right.

    >>> import forsale_widgets as fw
    >>> fw.explore.exercise("beat-both").check("6/15")
    True
    """

    def __init__(self, name: str) -> None:
        self._task = task = TASKS[one_of(tr("exercise"), name, TASKS)]()
        super().__init__()
        self.add_class("ff-exercise")
        kind = tr_in("to type", "a chance") if task.is_chance else tr_in("to type", "a number")
        self.typed = widgets.Text(placeholder=kind, continuous_update=False)
        self.watch(self.typed, self._check_typed)  # on Enter
        self.submit = self.button(tr_in("an answer", "Check"), self._check_typed, "check")
        self.verdict = ""
        self._said = widgets.HTML()
        self._question = tr("<p><b>Exercise.</b> {question}</p>", question=escape(task.question))
        code = task.code and f'<pre style="white-space: pre-wrap; line-height: 1.5">{escape(task.code)}</pre>'
        heading = tr("Worked answer")
        self._worked = f"<details><summary>{heading}</summary>{code}<p>{escape(task.worked)}</p></details>"
        self.arrange(widgets.HTML(self._question), row(self.typed, self.submit), self._said, widgets.HTML(self._worked))

    def _check_typed(self) -> None:
        self._say("")
        if self.typed.value.strip():
            self.check(self.typed.value)

    def check(self, answer: str | float) -> bool:
        task = self._task
        value = read_answer(str(answer), task.is_chance)
        is_right = abs(value - task.value) <= task.within
        slips = (words for slip, words in task.slips if abs(value - slip) <= task.within)
        self._say(tr("Right!") if is_right else sentences(tr("Not quite."), next(slips, task.hint)))
        return is_right

    def _say(self, verdict: str) -> None:
        self.verdict, self._said.value = verdict, verdict and f'<p role="status">{escape(verdict)}</p>'

    def still(self) -> str:
        return self._question + self._worked

    def summary(self) -> str:
        return tr("Exercise. {question}", question=self._task.question)

"""The story of one seat's game, as a friend would tell it. Each sentence comes from the events or from the review."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from ..rules.event import NOTHING, RESOURCES, Event, Goods, goods_name
from ..rules.forsale.solo import CHOICES
from ..rules.furnace.auction import placeable_discs, with_disc
from ..rules.furnace.pieces import AUTOMA, PLAYER, Disc
from ..rules.furnace.resolution import winning_disc
from ..rules.games import FURNACE
from ..rules.language import tr, tr_n
from ..rules.move import Move, read_move
from ..rules.state import State
from ..rules.wording import listed
from . import report
from .judging import EQUAL_LEAD
from .reviews import Decision

PILE = 5  # pieces of one kind in stock as a round ends
NEARLY_FULL = 0.75  # of the money that a firm's sales could have paid
MUCH_HIGHER, AS_GOOD = 10, 1  # a card this far above the lowest is wasted if it gains at most this much
_ROUND_ENDS = ("buy", "win", "sell", "marker", "marker-stays")  # a move with such an event ends a round

_SO_FAR = tr("After the sales of round {round}, you had {own} money against {rival}.")
_WON, _WON_TIE = tr("You won, {own} to {rival}."), tr("You won on the tie-break, level at {own}.")
_LOST, _LOST_TIE = tr("You lost, {own} to {rival}."), tr("You lost on the tie-break, level at {own}.")
_COSTLIEST = tr("What cost you most was {move} at move {number}: {best} was better.")
_UNDENIED = tr("What cost you most was {move} at move {number}: {best} would have kept that company from the automa.")
_PRINCIPLE = tr("What cost you most was {move} at move {number}, where the principle “{title}” calls for {advised}.")
_FELL_SHORT = tr("What cost you most was {move} at move {number}, where “{title}” falls short: {best} was better.")
_NO_SALE = tr("You piled up {kind} with nothing to sell it to ({pile} after round {round}), and had {left} left over.")
_SLOW_SALE = tr("You piled up {kind} faster than you sold it ({pile} after round {round}), and had {left} left over.")
_NO_PILE = tr("You let no big pile build up, and had {left} left over.")
_LACK = tr("Your bottleneck was a lack of {kind}, which left sales worth {money} money idle.")
_TIMING = tr("Your bottleneck was timing: sales worth {money} money stood idle, for want of {kind} when you used them.")
_DECLINED = tr(
    "Your bottleneck was of your own making: you turned down sales worth {money} money that you could pay for."
)
_DENIABLE = tr("You could have denied it {card} at move {number}, with a {disc} on that card.")
_UNDENIABLE = tr("You could not have denied it {card}: its {disc} lay there before your first bid of round {round}.")
_HANDED = tr("By winning cards that the automa had bid on, you handed it {resources} as compensation.")
_NOT_HANDED = tr("None of your winning bids handed the automa anything.")
_OVERPAID = tr("You overpaid for the {card}, at {price}: {best} was better at move {number}.")
_WASTED = tr(
    "You wasted your {card} on a cheque of {cheque}: as the cards fell, your {lowest} would have taken {other}."
)
_TAKEN_UP = tr("This story starts at a position in round {round}, where you had {own} money against {rival}.")
# Each pair has the sentence for a whole game, then the one for a game from a position.
_MADE = (
    tr("Your firm's main resource was {kind}, and its best seller, {card}, turned {sold} into {money} money."),
    tr("Since the position your main resource was {kind}, and {card} sold best, turning {sold} into {money} money."),
)
_UNSOLD = (
    tr("Your firm's main resource was {kind}, but it never made a sale."),
    tr("Since the position your main resource was {kind}, but your firm made no sale."),
)
_FEW_SALES = (
    tr("Your bottleneck was too few sales: even running full, they could have paid only {possible} money."),
    tr("Your bottleneck was too few sales: since the position, they could have paid only {possible} money."),
)
_BEST = (
    tr("The automa's best company was {card}, which earned {money} of its {total} money."),
    tr("Since the position the automa earned {total} money, {money} of it with its best company, {card}."),
)
_NO_BEST = (
    tr("No company earned the automa any money."),
    tr("Since the position no company earned the automa any money."),
)
_SPENT = (
    tr("You spent {paid} of your {coins} on properties, and the best that you got was the {card}."),
    tr("Since the position you spent {paid} of your {coins}, and the best property that you got was the {card}."),
)
_NOT_WASTED = (
    tr("You never spent a much higher card where your lowest would have done as well."),
    tr("Since the position you never spent a much higher card where your lowest would have done as well."),
)


class Moment(NamedTuple):
    ply: int  # of the move that led to the event
    event: Event
    before: Any  # the position before that move
    table: Any  # the position just after the event


class Sentence(NamedTuple):
    words: str
    moment: Moment
    chart: str  # the one that shows it: "bids", "income", "flows" or "review"


def story(view: State, seat: str, review: Sequence[Decision] | None = None) -> list[Sentence]:
    """Return a seat's story, up to the last round that has ended. Without a `review`, tell only what the events say."""
    moments = [
        Moment(ply, table.events[-1], before, table)
        for ply, (before, after) in enumerate(pairwise(view.positions()))
        for table in before.steps(after.history[-1].move)
    ]
    own = None if review is None else [made for made in review if made.seat == seat]
    sentences = list[Sentence]()
    last = max((moment.ply for moment in moments if moment.event.kind in _ROUND_ENDS), default=-1)
    if ended := [moment for moment in moments if moment.ply <= last]:
        sentences += [_standing(ended[-1], seat)] if ended[-1].before.phase != "buying" else []
        sentences += _furnace(ended) if view.game == FURNACE else _for_sale(view, ended, seat, own)
    if own is not None and (own or ended):
        sentences.append(_costliest(moments, own))
    return [_taken_up(view.root, seat), *sentences] if sentences and view.is_from_position else sentences


def _taken_up(root: State, seat: str) -> Sentence:
    scores = root.scores
    words = _TAKEN_UP.format(round=root.round, own=scores.pop(seat), rival=max(scores.values()))
    return Sentence(words, Moment(-1, root.events[-1], root, root), "income")


def _scoped(pair: tuple[str, str], moments: list[Moment]) -> str:
    return pair[moments[0].before.is_from_position]


def _having(moments: list[Moment], seat: str, *kinds: str) -> list[Moment]:
    return [moment for moment in moments if moment.event.seat == seat and moment.event.kind in kinds]


def _standing(end: Moment, seat: str) -> Sentence:
    scores, winners = end.table.scores, end.table.winners
    own, rival = scores.pop(seat), max(scores.values())
    won, lost = (_WON_TIE, _LOST_TIE) if own == rival else (_WON, _LOST)
    words = won if winners == (seat,) else tr("You drew, at {own} each.") if seat in winners else lost
    return Sentence((words if winners else _SO_FAR).format(own=own, rival=rival, round=end.event.round), end, "income")


def _costliest(moments: list[Moment], own: list[Decision]) -> Sentence:
    if not (found := report.mistakes(own)):
        return Sentence(tr("No move of yours was clearly worse than the best."), moments[-1], "review")
    made, words = found[0], _COSTLIEST
    moment = next(moment for moment in moments if moment.ply == made.ply)
    facts = {"move": made.move_in_words, "number": made.ply + 1, "best": made.best_in_words}
    if made.line:
        words, facts = _PRINCIPLE, facts | report.advice(moment.before, made)
    elif made.part == "bidding" and _denied(moment.before, read_move(made.best)) in moments[-1].table.automa.cards:
        words = _UNDENIED
    elif title := report.fell_short(moment.before, made):
        words, facts = _FELL_SHORT, facts | {"title": title}
    return Sentence(words.format_map(facts), moment, "review")


# Furnace


def _furnace(moments: list[Moment]) -> Iterator[Sentence]:
    end = moments[-1]
    made = sum((moment.event.gained for moment in moments if moment.event.seat == PLAYER), NOTHING)
    kind = goods_name(max(RESOURCES, key=lambda kind: getattr(made, kind)), 2)
    sales, money = _best_seller(_having(moments, PLAYER, "sale"))
    sold = listed(goods_name(paid, 2) for paid, _ in sum((sale.event.paid for sale in sales), NOTHING).items())
    pair, at = (_MADE, sales[-1]) if sales else (_UNSOLD, end)
    yield Sentence(_scoped(pair, moments).format(kind=kind, card=at.event.card, sold=sold, money=money), at, "flows")
    pile, piled = _pile(moments)
    yield from (pile, _bottleneck(moments, piled), *_best_company(moments))
    if end.before.is_from_position:  # most bids may lie before it, and the story has a sentence more already
        return
    gifts = [gift for gift in _having(moments, AUTOMA, "compensate") if gift.event.card in end.table.player.cards]
    resources = tr_n("{n} resource", "{n} resources", sum(gift.event.gained.resources for gift in gifts))
    words = _HANDED.format(resources=resources) if gifts else _NOT_HANDED
    yield Sentence(words, max(gifts, key=lambda gift: gift.event.gained.resources, default=end), "bids")


def _best_seller(sales: list[Moment]) -> tuple[list[Moment], int]:
    """Return the sales of the card that earned most, and their money."""
    by_card = ([sale for sale in sales if sale.event.card == one.event.card and sale.event.gained] for one in sales)
    totals = ((own, sum(sale.event.gained.money for sale in own)) for own in by_card)
    return max(totals, key=lambda total: total[1], default=([], 0))


def _pile(moments: list[Moment]) -> tuple[Sentence, str]:
    """Return the sentence, and the kind that piled up or "" if none did."""
    ends, stock = _having(moments, AUTOMA, "marker", "marker-stays"), moments[-1].table.player.stock
    held = moments[0].before.player.stock  # what lay there at a position was not piled up since
    piles = ((getattr(end.table.player.stock - held, kind), kind, end) for end in ends for kind in RESOURCES)
    pile, kind, end = max(piles, key=lambda pile: pile[0])
    effects = (effect for card in end.table.player.cards for effect in end.table.effects(PLAYER, card))
    words = _SLOW_SALE if any(effect.is_sale and getattr(effect.takes, kind) for effect in effects) else _NO_SALE
    left = stock - Goods(money=stock.money)
    facts = {"kind": goods_name(kind, 2), "pile": pile + getattr(held, kind), "round": end.event.round, "left": left}
    words, end, kind = (words, end, kind) if pile >= PILE else (_NO_PILE, ends[-1], "")
    return Sentence(words.format_map(facts), end, "flows"), kind


def _bottleneck(moments: list[Moment], piled: str) -> Sentence:
    """Say why the player's sales paid no more: they were too few, one resource ran short, or they were declined."""
    possible, earned, idle, last = 0, 0, Counter[str](), {}
    for moment in _having(moments, PLAYER, "sale", "cannot-pay"):
        event, table, stock = moment.event, moment.table, moment.table.player.stock
        if event.phase == "production" and (sale := table.effects(PLAYER, event.card)[-1 - len(table.pending)]).is_sale:
            possible, earned = possible + sale.limit * sale.gives.money, earned + event.gained.money
            missed = sale.limit - (event.amount or 0)
            short = {kind: missed - getattr(stock, kind) // needed for kind, needed in sale.takes.items()}
            for cause, times in (short | {"declined": min(missed, stock.pays_for(sale.takes))}).items():
                if times > 0:
                    idle[cause], last[cause] = idle[cause] + times * sale.gives.money, moment
    if earned >= NEARLY_FULL * possible:
        return Sentence(_scoped(_FEW_SALES, moments).format(possible=possible), moments[-1], "income")
    [(cause, money)] = idle.most_common(1)
    if cause == "declined":
        return Sentence(_DECLINED.format(money=money), last[cause], "flows")
    words = _TIMING if cause == piled else _LACK
    return Sentence(words.format(kind=goods_name(cause, 2), money=money), last[cause], "flows")


def _denied(before: Any, bid: Move) -> str | None:
    """Return the company of a bid, if after it the automa cannot win that company, whatever it rolls and draws."""
    value, slot = bid.numbers
    state = with_disc(before, Disc(PLAYER, value), slot)
    ends = [state, *(with_disc(state, disc, slot) for disc in placeable_discs(state, slot) if disc.seat == AUTOMA)]
    winners = (winning_disc(end, end.row[slot - 1]) for end in ends)
    return state.row[slot - 1].card if all(winner and winner.seat != AUTOMA for winner in winners) else None


def _best_company(moments: list[Moment]) -> Iterator[Sentence]:
    won = {moment.event.card: moment.event for moment in _having(moments, AUTOMA, "win-company")}
    root, automa = moments[0].before, moments[-1].table.automa
    sales, money = _best_seller([s for s in _having(moments, AUTOMA, "sale") if s.event.card in automa.cards[1:]])
    if not sales:
        yield Sentence(_scoped(_NO_BEST, moments), moments[-1], "income")
        return
    card, total = sales[0].event.card, automa.stock.money - root.automa.stock.money
    yield Sentence(_scoped(_BEST, moments).format(card=card, money=money, total=total), sales[-1], "income")
    if card not in won or any(card == lot.card for lot in root.row):  # that auction began before the position
        return
    turns = [turn for turn in _having(moments, PLAYER, "place") if turn.event.round == won[card].round]
    bids = ((turn, bid) for turn in reversed(turns) for bid in turn.before.legal_moves())  # the last chance first
    turn, bid = next(((turn, bid) for turn, bid in bids if _denied(turn.before, bid) == card), (turns[0], None))
    words, disc = (_DENIABLE, bid.numbers[0]) if bid else (_UNDENIABLE, won[card].disc)
    words = words.format(card=card, number=turn.ply + 1, disc=disc, round=turn.event.round)
    yield Sentence(words, moments[moments.index(turn) - 1], "bids")


# For Sale


def _for_sale(view: State, moments: list[Moment], seat: str, own: list[Decision] | None) -> Iterator[Sentence]:
    bought, sold = _having(moments, seat, "buy", "pass", "win"), _having(moments, seat, "sell")
    if bought:
        best, paid = max(bought, key=lambda buy: buy.event.card or 0), sum(buy.event.paid.money for buy in bought)
        coins = tr_n("{n} coin", "{n} coins", moments[0].before.holding(seat).coins)
        yield Sentence(_scoped(_SPENT, moments).format(paid=paid, coins=coins, card=best.event.card), best, "flows")
    if bought and own is not None:
        yield _overpaid(moments, bought, own)
    wasted = {}  # each sale is played again with the lowest card in the hand
    for play, sale in zip(_having(moments, seat, "play", "choose"), sold, strict=True):
        card, cheque, lowest = int(sale.event.card or 0), sale.event.gained.money, play.before.holding(seat).hand[0]
        state = play.before.play(Move("play", (lowest,)))
        for turn in view.history[play.ply + 1 : sale.ply + 1]:
            state = state.play(turn.move)
        if card - lowest >= MUCH_HIGHER and cheque - (other := state.holding(seat).cheques[-1]) <= AS_GOOD:
            wasted[card] = Sentence(
                _WASTED.format(card=card, cheque=cheque, lowest=lowest, other=other), sale, "income"
            )
    yield from (wasted[card] for card in sorted(wasted, reverse=True)[:2])
    if sold and not wasted:
        yield Sentence(_scoped(_NOT_WASTED, moments), sold[-1], "income")


def _overpaid(moments: list[Moment], bought: list[Moment], own: list[Decision]) -> Sentence:
    """Name the purchase in which the coach would have offered less, and that would have saved most."""
    buys = {buy.event.round: buy.event for buy in bought}
    for made in sorted(own, key=lambda made: -made.margin_loss):
        if made.phase == "buying" and made.round in buys and made.margin_loss >= EQUAL_LEAD:
            turn, buy = next(moment for moment in moments if moment.ply == made.ply), buys[made.round]
            offers = [
                turn.before.price(m) if m in CHOICES else sum(read_move(m).numbers) for m in (made.best, made.move)
            ]
            if offers[0] < min(offers[1], buy.paid.money):
                price = tr_n("{n} coin", "{n} coins", buy.paid.money)
                words = _OVERPAID.format(card=buy.card, price=price, best=made.best_in_words, number=made.ply + 1)
                return Sentence(words, turn, "bids")
    return Sentence(tr("The coach finds no property for which you clearly overpaid."), bought[-1], "bids")

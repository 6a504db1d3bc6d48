"""The Furnace judge's reasons, as sentences made from what its search found."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...kernels.furnace.discs import disc_bit
from ...kernels.furnace.search.auction import WON
from ...rules.event import NOTHING, goods_name
from ...rules.furnace import auction, resolution
from ...rules.furnace.pieces import AUTOMA, PLAYER, ROUNDS, Disc
from ...rules.furnace.state import Furnace
from ...rules.language import tr
from ...rules.move import Move
from ...rules.narration import move_in_words
from ...rules.wording import listed, sentences, times
from .stakes import Stakes

_WORTH_SAYING = 0.5  # money
_CLEAR_GAP = 2  # money; what makes a smaller gap cannot be told from noise
_CLEAR_CHANGE = 0.2  # in the chance of a prize; less may be the forecast's noise
_SHARE_OF_GAP = 0.5  # an idea is named only if it accounts for this much of the gap between two bids
_FATES = {
    "wins": tr("Your {disc} wins {card} {chance} of the time, worth about {worth} to you."),
    "wins little": tr("Your {disc} wins {card} {chance} of the time, worth next to nothing to you."),
    "earns": tr("Your {disc} loses {chance} of the time, and earns {gives}."),
    "trades": tr("Your {disc} loses {chance} of the time, and may trade {takes} for {gives} {times}."),
    "cannot pay": tr("Your {disc} loses {chance} of the time, for a trade that you cannot pay for so far."),
}
# Each idea as said of the best bid, and of a bid that misses it. `then` is the chance after the best bid.
_IDEAS = {
    "block": (
        tr("A block: it bars the automa's {disc} from {card}, worth about {worth} to it."),
        tr("It misses a block: a {disc} on {card} bars the automa's {disc} from that card, worth about {worth} to it."),
    ),
    "denial": (
        tr("A denial: the automa's chance of {card}, worth about {worth} to it, falls to {then}."),
        tr("It misses a denial: the automa's chance of {card}, worth about {worth} to it, rises from {then} to {now}."),
    ),
    "sale": (
        tr("The missing sale: {card} can sell your {goods}, as none of your cards does."),
        tr(
            "It risks the missing sale: your chance of {card}, which can sell your {goods}, falls from {then} to {now}."
        ),
    ),
    "paid loss": (
        tr("A paid loss: that compensation is worth about {worth} to you."),
        tr("It misses a paid loss: the compensation for a {disc} on {card} is worth about {worth} to you."),
    ),
    "company": ("", tr("Your chance of {card}, worth about {worth} to you, falls from {then} to {now}.")),
    "burden": ("", tr("It tends to spare the automa {card}, which would cost it about {worth}.")),
    "feeding": ("", tr("It hands the automa more compensation than {best} does, worth about {worth} to it.")),
}
_GAPS = {
    1: tr("The lead to expect is about {gap} less than after {best}."),
    0: tr("The lead to expect is about the same as after {best}."),
    -1: tr("The lead to expect is about {gap} more than after {best}, but it wins less often."),
}
# Where a plan ends, as said of the move itself and of the best move.
_ENDS = {
    "game": (
        tr("At best you then end with {money} money, to the automa's {rival}."),
        tr("After {move}, you end with {money}."),
    ),
    "round": (tr("At best you then end the round with {stock}."), tr("After {move}, you have {stock}.")),
    "upgrades": (
        tr("At best you then end the round with {stock}, and {cards} upgraded."),
        tr("After {move}, you have {stock}, and {cards} upgraded."),
    ),
}


class RoundPlan(NamedTuple):
    """A move after the auction, with the state at the round's end if the player then makes the best moves found."""

    move: Move
    win_chance: float
    lead: float
    end: Furnace


def for_bids(view: Furnace, moves: Sequence[Move], leads: Sequence[float], stakes: Stakes) -> list[str]:
    """Return the reason for each bid. The first is the best, and gets the idea behind most of what the others lose."""
    best, reasons, lost_to = moves[0], [""], Counter[str]()
    for index, gap in enumerate((leads[0] - lead for lead in leads[1:]), 1):
        idea, facts = _idea(view, best, stakes, index, gap)
        of_best, of_other = (words.format(**facts) for words in _IDEAS[idea]) if idea else ("", _gap(view, best, gap))
        reasons.append(of_other)
        lost_to[of_best] += max(0, round(100 * gap))
    reasons[0] = next((words for words, lost in lost_to.items() if lost > _SHARE_OF_GAP * lost_to.total()), "")
    return [sentences(_fate(view, move, stakes, index), reasons[index]) for index, move in enumerate(moves)]


def _percent(chance: float) -> str:
    """Give a chance to the nearest 5%, since it comes from only a few hundred endings."""
    return f"{min(95, max(5, 5 * round(20 * chance))) if 0 < chance < 1 else round(100 * chance)}%"


def _gap(view: Furnace, best: Move, gap: float) -> str:
    template = _GAPS[int(gap >= _WORTH_SAYING) - int(gap <= -_WORTH_SAYING)]
    return template.format(gap=max(1, round(abs(gap))), best=move_in_words(view, best))


def _fate(view: Furnace, move: Move, stakes: Stakes, index: int) -> str:
    """Say what will probably become of a bid's disc."""
    disc, slot = move.numbers
    card, holds, worth = view.row[slot - 1].card, stakes.holds[index], stakes.worth[0, WON + slot - 1]
    if holds >= 0.5:
        template = _FATES["wins" if worth > _WORTH_SAYING else "wins little"]
        return template.format(disc=disc, card=card, chance=_percent(holds), worth=round(worth))
    effect = resolution.compensation(view, card, Disc(PLAYER, disc))
    paid_for = 0 if effect.is_extraction else effect.most_with(view.player.stock)
    template = _FATES["earns" if effect.is_extraction else "trades" if paid_for else "cannot pay"]
    return template.format(disc=disc, chance=_percent(1 - holds), times=times(paid_for), **effect._asdict())


def _idea(view: Furnace, best: Move, stakes: Stakes, other: int, gap: float) -> tuple[str, dict[str, object]]:
    """Return the idea that puts the best bid `gap` ahead of the `other`, if one does, and the facts to tell of it."""
    (disc, slot), change = best.numbers, stakes.chances[0] - stakes.chances[other]
    gains = change * stakes.worth * [[1], [-1]]
    # One company or compensation often only takes the place of another, so each kind is first summed.
    kinds = [(seat, prizes) for seat in (0, 1) for prizes in (range(WON), range(WON, gains.shape[1]))]
    seat, prizes = max(kinds, key=lambda kind: gains[kind].sum())
    prize, total = max(prizes, key=lambda prize: gains[seat, prize]), gains[seat, prizes].sum()
    if prize < WON and not seat:
        prize = disc_bit(disc, slot).bit_length() - 1  # only the bid's own disc is a paid loss
    worth, card = stakes.worth[seat, prize], view.row[prize - WON if prize >= WON else slot - 1].card
    goods = _unsold(view, card)
    if prize < WON and seat:
        idea, worth = "feeding", total
    elif abs(change[seat, prize]) < _CLEAR_CHANGE or gains[seat, prize] < _SHARE_OF_GAP * gap:
        idea = ""
    elif prize < WON:
        idea = "paid loss" if stakes.holds[0] < 0.5 else ""
    elif seat:
        idea = "burden" if worth < 0 else "block" if prize - WON == slot - 1 and _bars(view, disc, slot) else "denial"
    else:
        idea = "sale" if goods else "company"
    then, now = (_percent(stakes.chances[bid, seat, prize]) for bid in (0, other))
    facts = {"disc": disc, "card": card, "goods": goods, "best": move_in_words(view, best), "then": then, "now": now}
    is_clear = gap >= _CLEAR_GAP and total >= _SHARE_OF_GAP * gap
    return idea if is_clear else "", facts | {"worth": max(1, round(abs(worth)))}


def _bars(view: Furnace, disc: int, slot: int) -> bool:
    """Return whether a bid stops the automa there by the limit on equal discs alone, and outbids none of its discs."""
    after = auction.with_disc(view, Disc(PLAYER, disc), slot)
    top = max((there.value for there in view.row[slot - 1].discs), default=0)
    leading = [value for value in auction.legal_discs(view, AUTOMA, slot) if value > top]
    return leading[:1] == [disc] and bool(auction.clash(after, AUTOMA, disc, slot))


def _unsold(view: Furnace, card: str) -> str:
    """Name the resources that the player holds or extracts and has no sale for, and that this card can sell."""
    own = [effect for owned in view.player.cards for effect in view.deck[owned].effects(True)]
    sold = sum((effect.takes for effect in own if effect.is_sale), NOTHING)
    made = (e.gives for owned in view.player.cards for e in view.effects(PLAYER, owned) if e.is_extraction)
    supply = sum(made, view.player.stock)
    sales = (sale for sale in view.deck[card].effects(True) if sale.is_sale and supply.pays_for(sale.takes))
    kinds = (kind for sale in sales for kind, _ in sale.takes.items() if not getattr(sold, kind))
    return listed(goods_name(kind, 2) for kind in dict.fromkeys(kinds))


def for_production(view: Furnace, plan: RoundPlan, best: RoundPlan) -> str:
    """Return the reason for a move after the auction: where its plan ends, against where the best plan does."""
    if plan is best:
        return _end(view, plan)
    firm, ideal = plan.end.player, best.end.player
    ends_alike = (firm.stock, firm.upgraded) == (ideal.stock, ideal.upgraded)
    is_alike = plan.lead == best.lead if view.round == ROUNDS else ends_alike
    return sentences(_end(view, plan), _gap(view, best.move, 0) if is_alike else _end(view, best, in_contrast=True))


def _end(view: Furnace, plan: RoundPlan, in_contrast: bool = False) -> str:
    firm, move = plan.end.player, move_in_words(view, plan.move)
    cards = listed(card for card in firm.cards if card in firm.upgraded - view.player.upgraded)
    template = _ENDS["game" if view.round == ROUNDS else "upgrades" if cards else "round"][in_contrast]
    return template.format(
        move=move, cards=cards, stock=firm.stock, money=firm.stock.money, rival=plan.end.scores[AUTOMA]
    )

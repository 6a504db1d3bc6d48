"""The scene of "Show why": what became of two moves, each in its own half of the table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..rules.event import Event
from ..rules.furnace.cards import Effect
from ..rules.furnace.pieces import AUTOMA, DUMMY, PLAYER
from ..rules.furnace.state import Furnace
from ..rules.language import tr, tr_in
from ..rules.move import Move
from ..rules.names import Names
from ..rules.narration import move_in_words
from ..rules.state import State
from ..rules.wording import capital, columns, signed
from .forsale import property_card, property_tile
from .furnace import icons
from .furnace.companies import WIDTH, company_tile
from .money import cheque_stub, coin
from .palette import GREEN_CLOTH, SEAT_COLOURS, SLATE_CLOTH
from .scene import Piece, Scene, Zone
from .svg import INK, PAPER, Art, beside, rect, spoken, text

Groups = list[list[Art]]
_LINE = 25  # the height of a line under a card
_NOTHING = tr_in("goods", "nothing")
_WINNERS = {PLAYER: tr("You win it"), AUTOMA: tr("Automa wins"), DUMMY: tr("Discarded")}


def side_by_side(
    view: State, moves: Sequence[Move], endings: Sequence[tuple[Any, float]], names: Names, with_totals: bool = True
) -> Scene:
    """Lay out two moves from `view`, the best first. An ending is a later state and the lead to expect there."""
    is_furnace, sides = isinstance(view, Furnace), []
    draw: Any = _furnace if is_furnace else _forsale
    drawn = [draw(view, end, names) for end, _ in endings]

    def zone(side: int, part: int, title: str, depth: int) -> Zone:
        groups, others = drawn[side][part], drawn[1 - side][part]
        height = max(art.height for group in groups + others for art in group)  # so that both sides wrap alike
        pieces = (
            tuple(
                Piece(f"why:{side}:{part}:{n}:{place}", art._replace(height=height), look="spent" * (art in others[n]))
                for place, art in enumerate(group)
            )
            for n, group in enumerate(groups)
        )
        return Zone(f"why:{side}:{part}", title, tuple(pieces), depth=depth)

    for side, (move, (end, lead)) in enumerate(zip(moves, endings, strict=True)):
        title = "★ " * (side == 0) + capital(move_in_words(view, move))
        outcome = tr("Final lead: {lead}") if end.winner else tr("Final lead to expect: {lead}")
        outcome = outcome.format(lead=signed(lead).removesuffix(".0")) if with_totals else tr("Money")
        sides.append((zone(side, 0, title, 1000 if is_furnace else 140), zone(side, 1, outcome, 300)))
    stage = tr("Round {round}, played to its end") if is_furnace else tr("This round, and the sales to the end")
    stage = stage.format(round=view.round)
    return Scene(SLATE_CLOTH if is_furnace else GREEN_CLOTH, stage, (), tuple(zip(*sides, strict=True)))


def _word(words: str, colour: str = INK) -> Art:
    return Art(text(0, 13, words, 13, colour, "start"), 7.2 * columns(words), 18, words)


def _strip(parts: list[Art], fill: str = PAPER, width: float = WIDTH) -> Art:
    """Draw a line of small things, which shrink if they must."""
    row = beside(parts, 4)
    scale = min(1, (width - 6) / row.width)
    body = rect(1, 1, width - 2, _LINE - 1, fill, 5) + row.at(3, (_LINE + 1 - row.height * scale) / 2, scale)
    return Art(body, width, _LINE, row.label)


def _stack(parts: list[Art]) -> Art:
    width, y, body = max(part.width for part in parts), 0.0, ""
    for part in parts:
        body += part.at((width - part.width) / 2, y)
        y += part.height
    return Art(body, width, y, spoken(part.short_label or part.label for part in parts if part.label))


def _trade(event: Event) -> Art:
    """Draw what an event paid and gave."""
    words = tr("★ upgraded") if event.kind == "upgrade" else _NOTHING
    return icons.effect(Effect(event.paid, event.gained)) if event.gained else _word(words)


def _furnace(view: Furnace, end: Furnace, names: Names) -> tuple[Groups, Groups]:
    """Draw the row with what each disc got, or else the player's cards with what each did. Then the firms' gains."""
    cards = []
    for lot in view.row if view.awaits == "bid" else ():
        here = [event for event in end.log if event.card == lot.card and event.disc]
        won, lines = next((event for event in here if event.kind == "win-company"), None), list[Art]()
        for seat, value in sorted(((e.seat or "", e.disc) for e in here if e.kind == "place"), key=lambda d: d[::-1]):
            disc = icons.disc(seat, value)
            disc = disc.scaled(22 / disc.width)
            paid = [e for e in here if (e.kind, e.seat, e.disc) == ("compensate", seat, value)]
            if won and (won.seat, won.disc) == (seat, value):
                lines.insert(0, _strip([disc, _word(_WINNERS[seat], "#FFFFFF")], SEAT_COLOURS[seat]))
            else:
                got = paid[0]._replace(gained=end.kept(seat, paid[0].gained)) if paid else here[0]
                lines.append(_strip([disc, _trade(got)]))
        tile = company_tile(view.deck[lot.card], on_offer=True)
        cards.append(_stack([tile, *lines]))
    own = [e for e in end.log[len(view.log) :] if e.seat == PLAYER and (e.gained or e.kind in ("use", "upgrade"))]
    for card in dict.fromkeys(event.card or event.cards[0] for event in own if not cards):
        lines = [_strip([_trade(e)]) for e in own if card in (e.card, *e.cards) and e.kind != "use"]
        tile = company_tile(view.deck[str(card)], card in end.player.upgraded)
        cards.append(_stack([tile, *(lines or [_strip([_word(_NOTHING)])])]))
    firms = []
    for seat in view.seats:
        earned, left = end.scores[seat] - view.scores[seat], replace(end.firm(seat).stock, money=0)
        who = _word(tr("{name} earned", name=names.title(seat)), "#FFFFFF")
        head = _strip([who, coin(earned, 22)], SEAT_COLOURS[seat], 140)
        stock = icons.goods(left) if left else _word(_NOTHING)
        firms.append(_stack([head, _strip([_word(tr("Left:")), stock], width=140)]))
    return [cards], [firms]


def _forsale(view: State, end: State, names: Names) -> tuple[Groups, Groups]:
    """Draw each seat's property of this round with its price or its cheque. Then each seat's later sales and score."""
    now, later = [], []
    for seat in view.seats:
        got = [e for e in end.log if e.seat == seat and e.kind in ("buy", "take", "pass", "win", "sell")]
        name, colour = _word(names.title(seat, short=True), "#FFFFFF"), SEAT_COLOURS[seat]
        taken = [_word(tr("had passed"), PAPER)]  # before the position that the game started from
        for this in (event for event in got if (event.phase, event.round) == (view.phase, view.round)):
            paid = _word(tr("paid {price}", price=this.paid.money), PAPER)
            money = cheque_stub(this.gained.money) if this.kind == "sell" else paid
            taken = [property_card(int(this.card or 0)), *[money] * (this.kind != "take")]
        now.append(_stack([_strip([name], colour, 88), *taken]))
        bar = Art(rect(1, 0, 34, 5, colour, 2), 36, 6)
        sold = (e for e in got if e.kind == "sell" and (view.phase == "buying" or e.round > view.round))
        sales = (_stack([bar, property_tile(int(e.card or 0)), cheque_stub(e.gained.money)]) for e in sold)
        later.append([_stack([_strip([name], colour, 76), coin(end.scores[seat], 44)]), *sales])
    return [now], later

"""The player aids of For Sale. Their figures and examples come from the rules."""

from typing import Any

from forsale_furnace import Move, narrate
from forsale_furnace.art.forsale import property_back, property_card, property_tile
from forsale_furnace.art.money import cheque, cheque_stub, coin, coin_pile
from forsale_furnace.art.svg import Art
from forsale_furnace.rules.forsale.solo import DUMMY, PLAYER
from forsale_furnace.rules.games import BASE
from forsale_furnace.rules.language import tr, tr_n

from ..layout import NAMES
from ..question import played
from ..sheet import RULING, box, columns, example, flow, grid, key, laid_out, picture
from . import positions
from .positions import THREE, THREE_CHEQUES

_PIECES = (
    (picture(property_card(17), 70), "<b>Property</b>, 1 to 30. The higher, the better."),
    (picture(cheque(12), 44), "<b>Cheque</b>, 0 to 15. It is worth its number."),
    (picture(coin(1), 40), "<b>Coins</b> buy properties. Those that you keep score."),
)
_SHUFFLE = tr("Shuffle the properties and the cheques into two face-down decks.")
_HIDDEN = tr("Keep your coins and properties hidden.")
_PASSING = {
    "down": "<b>To pass,</b> take the lowest property. Half your bid comes back, rounded down. You are out.",
    "up": "<b>To pass,</b> take the lowest property. Half your bid comes back, rounded up. You are out.",
}
_SCORING = tr("Add your cheques and coins. The most wins. In a tie the most coins win, or else it is a draw.")
_SOLO_SCORING = tr("You count your cheques and coins, and the dummy its cheques. You must be ahead: it wins a tie.")


def _told(state: Any) -> str:
    return " ".join(narrate(event, NAMES) for event in state.events)


def _solo_purchase(start: Any) -> list[str]:
    market = start.play(Move("deal", THREE))
    bought = market.play(market.legal_moves()[0])
    pieces = laid_out(*(picture(property_tile(card), 34) for card in THREE), picture(coin_pile(market.bid), 40))
    return [pieces, f"<p>The dummy's bid was {market.bid}. {_told(bought)}</p>"]


def _solo_sale(start: Any) -> list[str]:
    sold = played(positions.selling(start, [(17, 8), (3, 28, 12)], THREE_CHEQUES), ["play 17", "flip 3 28"])
    took = {event.seat: event.amount for event in sold.events if event.kind == "sell"}
    back = next(event.card for event in sold.events if event.kind == "return")
    cheques = [picture(cheque_stub(value), 28) for value in THREE_CHEQUES]
    cards = [picture(property_tile(card), 34) for card in (17, 3, 28)]
    result = tr(
        "You took cheque {took}, and it took cheque {took2}. The {back} went into its deck.",
        took=took[PLAYER],
        took2=took[DUMMY],
        back=back,
    )
    return [laid_out(*cheques, *cards), f"<p>You played 17, and it flipped 3 and 28. {result}</p>"]


def solo(start: Any) -> str:
    step, coins = start.options.bid_step, tr_n("{n} coin", "{n} coins", start.holding(PLAYER).coins)
    pile = picture(coin_pile(start.bid), 50), "<b>The dummy's bid</b> is a pile that sets the price."
    set_up = box(
        tr("Set-up"),
        "solo.setup",
        tr(
            "{shuffle} Take {coins}. Put {bid} more aside as the dummy's bid.",
            shuffle=_SHUFFLE,
            coins=coins,
            bid=start.bid,
        ),
    )
    buying = box(
        tr("Buying: {rounds} rounds", rounds=start.rounds),
        "solo.buy-high solo.buy-middle solo.buy-low solo.bid-floor solo.afford",
        flow(
            "<b>Turn up</b> three properties.",
            f"<b>Buy</b> one that you can pay for.{RULING}",
            "<b>The dummy takes</b> one. Discard the third.",
            "<b>Move</b> its bid.",
        ),
        grid(
            [tr("You buy"), tr("You pay"), tr("The dummy takes"), tr("Its bid")],
            [tr("Highest"), tr("its bid + 1"), "middle", f"+{step}"],
            [tr("Middle"), tr("its bid"), "highest", "stays"],
            [
                tr("Lowest"),
                "nothing",
                "highest",
                tr(
                    "−{step}, but not below {bid_floor}{ruling}",
                    step=step,
                    bid_floor=start.options.bid_floor,
                    ruling=RULING,
                ),
            ],
        ),
    )
    selling = box(
        tr("Selling: {rounds} rounds", rounds=start.rounds),
        "solo.sell solo.sell-high solo.sell-middle solo.sell-low solo.last-round",
        tr("First shuffle the dummy's properties into a face-down deck."),
        flow(
            "<b>Turn up</b> three cheques.",
            "<b>Play</b> one property.",
            "Only then <b>flip</b> two of the dummy's.",
            "<b>Share out</b> as below. Discard the rest.",
        ),
        grid(
            [tr("Your card is"), tr("Your cheque"), tr("Its cheque"), tr("Shuffle into its deck")],
            [tr("Highest"), "best", "second", tr("its higher card")],
            [tr("Middle"), "second", "best", tr("its lower card")],
            [tr("Lowest"), "worst", "best", tr("your card")],
        ),
        tr("In the last round it has one card. The higher card takes the best cheque, and the lower the second."),
    )
    end = box(tr("The end"), "solo.score", _SOLO_SCORING)
    examples = example(columns(_solo_purchase(start), _solo_sale(start)))
    return key(*_PIECES, pile) + set_up + buying + selling + end + examples


def _drawn(*arts: Art) -> str:
    return laid_out(*(picture(art, 30) for art in arts))


def _auction(state: Any, heading: str, rules: str, turning_up: str) -> str:
    return box(
        heading,
        tr("{rules} base.bid base.pass base.win", rules=rules),
        flow(
            _drawn(*map(property_tile, THREE[-len(state.seats) :])) + turning_up,
            "<b>In turn, bid or pass.</b> A bid is a total: above the highest so far, and within your coins.",
            _PASSING[state.options.refund],
            "<b>The last one in</b> takes the best, pays their whole bid, and opens the next auction.",
        ),
        tr("The opener may pass at once. Spent coins go to the bank. Editions differ on how the refund is rounded."),
    )


def _selling(state: Any, heading: str, rules: str, turning_up: str) -> str:
    steps = flow(
        _drawn(*map(cheque_stub, THREE_CHEQUES)) + turning_up,
        f"{_drawn(property_back())}<b>Choose</b> a property in secret.",
        f"{_drawn(*map(property_tile, THREE[-len(state.seats) :]))}<b>Show</b> them together.",
        "<b>The highest</b> takes the best cheque, and so on down. Discard the properties.",
    )
    return box(heading, f"{rules} base.sell", steps)


def _passing(state: Any, story: str, *bids: str) -> str:
    cards = THREE[-len(state.seats) :]
    passed = played(state, [Move("deal", cards), *bids, "pass"])
    return example(laid_out(*(picture(property_card(card), 76) for card in cards), f"<p>{story} {_told(passed)}</p>"))


def duel(start: Any) -> str:
    purse = (
        tr("Each takes coins worth {}.")
        if start.options.house_rules()
        else tr("Each takes sixteen 1s and three 2s: {}.")
    )
    properties, cheques = positions.put_away(start, "deal"), positions.put_away(start, "cheques")
    decks = tr(
        "{shuffle} Put {properties} properties and {cheques} cheques away unseen.",
        shuffle=_SHUFFLE,
        properties=properties,
        cheques=cheques,
    )
    coins = tr(
        "{format} Make change at any time.{ruling} {hidden}",
        format=purse.format(start.options.coins),
        ruling=RULING,
        hidden=_HIDDEN,
    )
    turning_up = "<b>Turn up</b> three cheques, and discard the lowest."
    return (
        key(*_PIECES)
        + box(tr("Set-up"), "duel.setup", decks, coins)
        + _auction(
            start,
            tr("Buying: {rounds} auctions", rounds=start.rounds),
            "duel.auction",
            "<b>Turn up</b> two properties.",
        )
        + _selling(start, tr("Selling: {rounds} rounds", rounds=start.rounds), "duel.sell", turning_up)
        + box(tr("The end"), "base.score", _SCORING)
        + (_passing(start, tr("You bid 3, and Player 2 bid 4."), "bid 3", "bid 4") if start.options.coins > 3 else "")
    )


def base(start: Any) -> str:
    games = {players: positions.start(BASE, players=players, refund=start.options.refund) for players in range(3, 7)}
    by_players = grid(
        [tr("Players"), *map(str, games)],
        [tr("Coins each"), *(str(game.holding("p1").coins) for game in games.values())],
        [tr("Put away unseen, of each deck"), *(str(positions.put_away(game, "deal")) for game in games.values())],
    )
    return (
        key(*_PIECES)
        + box(tr("Set-up"), "base.setup", f"{_SHUFFLE} {_HIDDEN}", by_players)
        + _auction(games[3], tr("Buying, until the deck is empty"), "", "<b>Turn up</b> a property for each player.")
        + _selling(games[3], tr("Selling, until the deck is empty"), "", "<b>Turn up</b> a cheque for each player.")
        + box(tr("The end"), "base.score", _SCORING)
        + _passing(games[3], tr("You bid 3, Player 2 bid 4 and Player 3 bid 5."), "bid 3", "bid 4", "bid 5")
    )

"""The player aids of For Sale. Their figures and examples come from the rules."""

from typing import Any

from forsale_furnace import Move, narrate
from forsale_furnace.art.forsale import property_back, property_card, property_tile
from forsale_furnace.art.money import cheque, cheque_stub, coin, coin_pile
from forsale_furnace.art.svg import Art
from forsale_furnace.rules.forsale.solo import DUMMY, PLAYER
from forsale_furnace.rules.games import BASE
from forsale_furnace.rules.language import tr, tr_in, tr_n
from forsale_furnace.rules.wording import sentences

from ..layout import NAMES
from ..question import played
from ..sheet import RULING, box, columns, example, flow, grid, key, laid_out, picture
from . import positions
from .positions import THREE, THREE_CHEQUES

_PIECES = (
    (picture(property_card(17), 70), tr("<b>Property</b>, 1 to 30. The higher, the better.")),
    (picture(cheque(12), 44), tr("<b>Cheque</b>, 0 to 15. It is worth its number.")),
    (picture(coin(1), 40), tr("<b>Coins</b> buy properties. Those that you keep score.")),
)
_SHUFFLE = tr("Shuffle the properties and the cheques into two face-down decks.")
_HIDDEN = tr("Keep your coins and properties hidden.")
_PASSING = {
    "down": tr("<b>To pass,</b> take the lowest property. Half your bid comes back, rounded down. You are out."),
    "up": tr("<b>To pass,</b> take the lowest property. Half your bid comes back, rounded up. You are out."),
}
_SCORING = tr("Add your cheques and coins. The most wins. In a tie the most coins win, or else it is a draw.")
_SOLO_SCORING = tr("You count your cheques and coins, and the dummy its cheques. You must be ahead: it wins a tie.")


def _told(state: Any) -> str:
    return sentences(*(narrate(event, NAMES) for event in state.events))


def _solo_purchase(start: Any) -> list[str]:
    market = start.play(Move("deal", THREE))
    bought = market.play(market.legal_moves()[0])
    pieces = laid_out(*(picture(property_tile(card), 34) for card in THREE), picture(coin_pile(market.bid), 40))
    story = tr("The dummy's bid was {bid}.", bid=market.bid)
    return [pieces, f"<p>{sentences(story, _told(bought))}</p>"]


def _solo_sale(start: Any) -> list[str]:
    sold = played(positions.selling(start, [(17, 8), (3, 28, 12)], THREE_CHEQUES), ["play 17", "flip 3 28"])
    took = {event.seat: event.amount for event in sold.events if event.kind == "sell"}
    back = next(event.card for event in sold.events if event.kind == "return")
    cheques = [picture(cheque_stub(value), 28) for value in THREE_CHEQUES]
    cards = [picture(property_tile(card), 34) for card in (17, 3, 28)]
    result = tr("You took cheque {yours}, and it took cheque {its}. The {back} went into its deck.")
    story = tr("You played 17, and it flipped 3 and 28.")
    told = sentences(story, result.format(yours=took[PLAYER], its=took[DUMMY], back=back))
    return [laid_out(*cheques, *cards), f"<p>{told}</p>"]


def solo(start: Any) -> str:
    step, coins = start.options.bid_step, tr_n("{n} coin", "{n} coins", start.holding(PLAYER).coins)
    pile = picture(coin_pile(start.bid), 50), tr("<b>The dummy's bid</b> is a pile that sets the price.")
    taking = tr("Take {coins}. Put {bid} more aside as the dummy's bid.", coins=coins, bid=start.bid)
    set_up = box(tr("Set-up"), "solo.setup", sentences(_SHUFFLE, taking))
    falling = tr("−{step}, but not below {floor}", step=step, floor=start.options.bid_floor) + RULING
    middle, highest = tr_in("card", "middle"), tr_in("card", "highest")
    best, second, worst = tr_in("cheque", "best"), tr_in("cheque", "second"), tr_in("cheque", "worst")
    buying = box(
        tr("Buying: {rounds} rounds", rounds=start.rounds),
        "solo.buy-high solo.buy-middle solo.buy-low solo.bid-floor solo.afford",
        flow(
            tr("<b>Turn up</b> three properties."),
            tr("<b>Buy</b> one that you can pay for.") + RULING,
            tr("<b>The dummy takes</b> one. Discard the third."),
            tr("<b>Move</b> its bid."),
        ),
        grid(
            [tr("You buy"), tr("You pay"), tr("The dummy takes"), tr("Its bid")],
            [tr_in("card", "Highest"), tr("its bid + 1"), middle, f"+{step}"],
            [tr_in("card", "Middle"), tr_in("price", "its bid"), highest, tr("stays")],
            [tr_in("card", "Lowest"), tr_in("price", "nothing"), highest, falling],
        ),
    )
    selling = box(
        tr("Selling: {rounds} rounds", rounds=start.rounds),
        "solo.sell solo.sell-high solo.sell-middle solo.sell-low solo.last-round",
        tr("First shuffle the dummy's properties into a face-down deck."),
        flow(
            tr("<b>Turn up</b> three cheques."),
            tr("<b>Play</b> one property."),
            tr("Only then <b>flip</b> two of the dummy's."),
            tr("<b>Share out</b> as below. Discard the rest."),
        ),
        grid(
            [tr("Your card is"), tr("Your cheque"), tr("Its cheque"), tr("Shuffle into its deck")],
            [tr_in("rank", "Highest"), best, second, tr("its higher card")],
            [tr_in("rank", "Middle"), second, best, tr("its lower card")],
            [tr_in("rank", "Lowest"), worst, best, tr("your card")],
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
        f"{rules} base.bid base.pass base.win",
        flow(
            _drawn(*map(property_tile, THREE[-len(state.seats) :])) + turning_up,
            tr("<b>In turn, bid or pass.</b> A bid is a total: above the highest so far, and within your coins."),
            _PASSING[state.options.refund],
            tr("<b>The last one in</b> takes the best, pays their whole bid, and opens the next auction."),
        ),
        tr("The opener may pass at once. Spent coins go to the bank. Editions differ on how the refund is rounded."),
    )


def _selling(state: Any, heading: str, rules: str, turning_up: str) -> str:
    steps = flow(
        _drawn(*map(cheque_stub, THREE_CHEQUES)) + turning_up,
        _drawn(property_back()) + tr("<b>Choose</b> a property in secret."),
        _drawn(*map(property_tile, THREE[-len(state.seats) :])) + tr("<b>Show</b> them together."),
        tr("<b>The highest</b> takes the best cheque, and so on down. Discard the properties."),
    )
    return box(heading, f"{rules} base.sell", steps)


def _passing(state: Any, story: str, *bids: str) -> str:
    cards = THREE[-len(state.seats) :]
    passed = played(state, [Move("deal", cards), *bids, "pass"])
    told = f"<p>{sentences(story, _told(passed))}</p>"
    return example(laid_out(*(picture(property_card(card), 76) for card in cards), told))


def duel(start: Any) -> str:
    purse = tr("Each takes sixteen 1s and three 2s: {coins}.", coins=start.options.coins)
    if start.options.house_rules():
        purse = tr("Each takes coins worth {coins}.", coins=start.options.coins)
    properties, cheques = positions.put_away(start, "deal"), positions.put_away(start, "cheques")
    away = tr("Put {properties} properties and {cheques} cheques away unseen.", properties=properties, cheques=cheques)
    coins = sentences(purse, tr("Make change at any time.") + RULING, _HIDDEN)
    buying = tr("Buying: {rounds} auctions", rounds=start.rounds)
    turning_up = tr("<b>Turn up</b> three cheques, and discard the lowest.")
    return (
        key(*_PIECES)
        + box(tr("Set-up"), "duel.setup", sentences(_SHUFFLE, away), coins)
        + _auction(start, buying, "duel.auction", tr("<b>Turn up</b> two properties."))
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
        + box(tr("Set-up"), "base.setup", sentences(_SHUFFLE, _HIDDEN), by_players)
        + _auction(
            games[3], tr("Buying, until the deck is empty"), "", tr("<b>Turn up</b> a property for each player.")
        )
        + _selling(games[3], tr("Selling, until the deck is empty"), "", tr("<b>Turn up</b> a cheque for each player."))
        + box(tr("The end"), "base.score", _SCORING)
        + _passing(games[3], tr("You bid 3, Player 2 bid 4 and Player 3 bid 5."), "bid 3", "bid 4", "bid 5")
    )

"""The player aid of Furnace solo. Its figures and its example come from the rules."""

from dataclasses import replace

from forsale_furnace.art.furnace import icons
from forsale_furnace.art.furnace.companies import company_tile
from forsale_furnace.art.money import coin
from forsale_furnace.rules.event import NOTHING, RESOURCES, Goods, goods_name
from forsale_furnace.rules.furnace import automa
from forsale_furnace.rules.furnace.pieces import AUTOMA, BIDDING_ORDER, DUMMY, EXTRA_DISC, PLAYER, ROUNDS, SLOTS, Firm
from forsale_furnace.rules.furnace.production import RERUN_PRICE, UPGRADE_PRICE
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.wording import listed, sentences

from ..sheet import RULING, box, columns, example, flow, grid, key, laid_out, picture
from . import positions
from .positions import DECK

_LINE, _LEFT = ("S4", "C19", "C14"), 2  # the example: the automa's cards, and its resources once it has upgraded
# By an option's name and value.
_CHOSEN = {
    "capitalists": {
        "both": tr("You and the automa each get a start-up, its resources and a capitalist, at random."),
        "player": tr(
            "You and the automa each get a start-up and its resources, at random. You alone get a capitalist."
        ),
        "none": tr("You and the automa each get a start-up and its resources, at random. Nobody gets a capitalist."),
    },
    "automa-clash": {
        "redraw": tr("<b>Automa:</b> a legal one at random, drawn with playing cards."),
        "slide": tr("<b>Automa:</b> first draw any disc that is legal somewhere, then go right until it fits."),
    },
    "automa-compensation": {
        "one": tr("1 resource for each point, free"),
        "printed": tr("all it gives for each point, free"),
    },
    "marker": {
        "on": tr("<b>Sell</b> from the marked card, or else the start-up, going right and once round."),
        "after": tr("<b>Sell</b> from the card after the marker, or else the start-up, going right and once round."),
    },
    "shortfall": {
        "stop": tr("<b>Stop</b> after the first sale that falls short of its limit."),
        "skip": tr("<b>Go on</b> after a sale that falls short of its limit."),
    },
}
_HEAD_STARTS = {PLAYER: tr("You begin with {n} money."), AUTOMA: tr("The automa begins with {n} money.")}


def _key() -> str:
    arts = {kind: icons.resource(kind) for kind in RESOURCES} | {"money": coin(1, 18)}
    goods = " ".join(f"<span>{picture(art)} {goods_name(kind, 1)}</span>" for kind, art in arts.items())
    extraction, conversion, sale = positions.printed("C02"), positions.printed("C17"), DECK["C14"].upgraded[0]
    plain = company_tile(DECK["C14"], on_offer=True)
    return key(
        ("", f'<span class="ff-goods">{goods}</span>'),
        (picture(icons.effect(extraction)), tr("<b>Extraction:</b> no arrow. Take it.")),
        (picture(icons.effect(conversion)), tr("<b>Conversion:</b> pay the left, get the right. Once, or as ×2 says.")),
        (picture(icons.effect(sale)), tr("<b>Sale:</b> a conversion that gives money.")),
        (picture(plain, 46), tr("<b>Plain</b> company: not upgraded yet, so its foot is idle.")),
    )


def _example(start: Furnace) -> str:
    held = start.options.upgrade_price + _LEFT
    state = positions.firms(automa=Firm(_LINE, stock=Goods(mixed=held)))
    end = automa.produce(state.but(phase="production", options=replace(start.options, deck=DECK), events=()))
    upgrade, short = end.events[0], next(event for event in end.events if event.rule == "automa.shortfall")
    gained = sum((event.gained for event in end.events if event.kind == "extract"), NOTHING)
    sales = listed(
        tr("{paid} for {money} money on {card}", paid=sale.paid.resources, money=sale.gained.money, card=sale.card)
        for sale in end.events
        if sale.kind == "sale"
    )
    story = sentences(
        tr("It holds {held} resources, and has no marker.", held=held),
        tr(
            "It pays {paid} to upgrade both companies, as drawn, and extracts {gained}.",
            paid=upgrade.paid.resources,
            gained=gained.resources,
        ),
        tr("It sells {sales}.", sales=sales),
        tr("It runs short on {card}, and the marker goes on {marker}.", card=short.card, marker=end.marker),
    )
    cards = (picture(company_tile(DECK[card], card in end.automa.upgraded), 44) for card in _LINE)
    return example(laid_out(*cards), story, heading=tr("Example of its production"))


def solo(start: Furnace) -> str:
    chosen = {name: words[start.options.named()[name]] for name, words in _CHOSEN.items()}
    head_starts = [_HEAD_STARTS[seat].format(n=n) for seat, n in start.options.starting_money.items() if n]
    names = {DUMMY: tr_in("bidder", "dummy"), AUTOMA: tr_in("bidder", "automa"), PLAYER: tr_in("bidder", "you")}
    order = " → ".join(f"{picture(icons.disc(seat, 1), 17)} {names[seat]}" for seat in BIDDING_ORDER)
    die, prices = picture(icons.die(4), 16), start.options.upgrade_prices
    set_up = box(
        tr("Set-up"),
        "furnace.setup automa.capitalist",
        sentences(
            tr("Shuffle the companies."),
            chosen["capitalists"],
            *head_starts,
            tr("The dummy and both of you take discs 1 to 4. Play {rounds} rounds.", rounds=ROUNDS),
            "" if start.options.capitalists == "none" else tr("You may leave the capitalists out."),
        ),
    )
    auction = box(
        tr("1. Auction"),
        "furnace.bid automa.order dummy.place dummy.move-right automa.place automa.clash",
        tr(
            "Lay out {cards} companies. Place one disc each in turn, {order}, while anyone can. "
            "<b>No card takes two discs of one colour or of one value.</b> For each rival:",
            cards=len(SLOTS),
            order=order,
        ),
        flow(
            tr("{die} <b>Roll</b> for a card, counting from the left.", die=die),
            tr("<b>No disc is legal there?</b> Go right; after {last} comes 1.", last=len(SLOTS)),
            sentences(tr("<b>Dummy:</b> its lowest legal disc."), chosen["automa-clash"] + RULING),
        ),
    )
    resolving = box(
        tr("2. Resolve from left to right"),
        "furnace.resolve furnace.compensation dummy.discard automa.resolve automa.compensation",
        tr("Each losing disc but the dummy's earns the card's top:"),
        grid(
            ["", tr("You"), tr("Automa")],
            [tr("Extraction"), tr("times your disc"), tr("times its disc")],
            [tr("Conversion"), tr("up to once for each point, paid at once"), chosen["automa-compensation"]],
        ),
        sentences(
            tr("The highest disc takes the card; if it is the dummy's, or there is none, discard the card."),
            tr("The automa's cards line up in the order won.") + RULING,
            tr("<b>Then all discs come back.</b>"),
        ),
    )
    producing = box(
        tr("3. Your production"),
        "furnace.produce furnace.upgrade",
        tr(
            "Use each card once, in any order, top to bottom. You must extract, and may convert. Resources keep. At "
            "the end of your start-up, upgrade any companies for {price} each. An upgraded company has both its "
            "effects, but is not used a second time.",
            price=picture(icons.goods(UPGRADE_PRICE), 15),
        ),
    )
    routine = box(
        tr("4. The automa's production"),
        "automa.resources automa.upgrade automa.extract automa.sell automa.shortfall automa.marker",
        tr("{picture} It pays with any resources, tokens too.", picture=picture(icons.resource("mixed"), 15)),
        flow(
            tr(
                "<b>Upgrade</b> the two plain companies nearest its start-up for {two}; failing that, one for {one}.",
                two=prices[2],
                one=prices[1],
            ),
            tr("<b>Extract</b> on every card, the start-up's token too."),
            sentences(chosen["marker"] + RULING, tr("Make each sale as often as it can. Skip other conversions.")),
            chosen["shortfall"] + RULING,
            tr("{coin} <b>Mark</b> the last card that sold, if any, with a spare coin.", coin=picture(coin("M", 17))),
        ),
    )
    winning = tr("The most money wins. A tie goes to the most cards, then the most resources.") + RULING
    end = box(tr("The end"), "furnace.score", winning)
    rerun = tr("<b>Rerun:</b> once a round, pay {price} to use a company again, but not the start-up.")
    abilities = (
        tr("<b>Bonus:</b> a losing disc counts 1 more."),
        tr("<b>Unbound:</b> place anywhere, but lose ties. Discs are not added up; each that loses is paid."),
        tr("<b>Extra disc:</b> a fifth disc, a {disc}.", disc=EXTRA_DISC),
        rerun.format(price=picture(icons.goods(RERUN_PRICE), 15)) + RULING,
        tr("<b>Iron upgrade:</b> with no token, pay an iron instead."),
        tr("The last two do nothing for the automa.") + RULING,
    )
    capitalists = box(
        tr("Capitalists"),
        "capitalist.bonus capitalist.unbound capitalist.extra-disc capitalist.rerun capitalist.iron-upgrade",
        "<br>".join(abilities),
    )
    return _key() + columns([set_up, auction, resolving, producing], [routine, _example(start), end, capitalists])

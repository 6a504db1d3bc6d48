"""The rulebook's text, for errors, boards, lessons, player aids and docs.

A ruling is our own decision where the published text is silent. A departure is where the kit differs from that text.
A figure that a house rule can change is written `{field:published}`, after a field or a property of the game's options.
"""

import re
from typing import NamedTuple

from .arguments import one_of
from .language import tr, tr_in
from .options import Options


class Rule(NamedTuple):
    id: str
    title: str
    text: str
    ruling: str = ""

    @property
    def section(self) -> str:
        return self.id.partition(".")[0]

    @property
    def departure(self) -> str:
        return _DEPARTURES.get(self.id, "")


_DEPARTURES = dict.fromkeys(
    ("base.setup", "duel.setup"),
    tr(
        "The published game keeps coins and hands hidden, so hide them at a real table. The kit shows them, since "
        "anyone could count them."
    ),
)

_RULES = (
    Rule(
        "base.setup",
        tr("Setting up"),
        tr(
            "Shuffle the 30 properties (1 to 30) and, apart, the 30 cheques (two 0s and two each of 2 to 15). Everyone "
            "takes 18 coins, or 14 with five or six players. With three players put 6 cards of each deck away unseen; "
            "with four, 2. Each phase then lasts 8, 7, 6 or 5 rounds for three to six players."
        ),
    ),
    Rule(
        "base.bid",
        tr("Bidding"),
        tr(
            "Turn up one property for each player. Going round the table, either pass or bid more than the highest "
            "bid, up to all your coins. The lowest bid is 1. The first player opens the first auction, and an opener "
            "may pass."
        ),
    ),
    Rule(
        "base.pass",
        tr("Passing"),
        tr(
            "When you pass, take the lowest property on the table and leave the auction. Half of your own bid comes "
            "back, rounded down; the rest is spent. Some editions round up."
        ),
    ),
    Rule(
        "base.win",
        tr("Winning an auction"),
        tr(
            "The last player in takes the last property at once and pays their whole bid, which is nothing if they "
            "never bid. They open the next auction."
        ),
    ),
    Rule(
        "base.sell",
        tr("Selling"),
        tr(
            "Turn up one cheque for each player. Everyone picks a property in secret, and all are shown together. The "
            "highest takes the best cheque, the next the second best, and so on. The properties leave the game."
        ),
    ),
    Rule(
        "base.score",
        tr("Scoring"),
        tr(
            "Add your cheques and the coins that you have left. The highest total wins. In a tie the most coins win; "
            "if those are equal too, it is a draw."
        ),
    ),
    Rule(
        "duel.setup",
        tr("Setting up for two"),
        tr(
            "Put 12 properties and 3 cheques away unseen. Each player takes coins worth {coins:22}. As published, they "
            "are sixteen 1s and three 2s."
        ),
        tr("You may make change at any time."),
    ),
    Rule("duel.auction", tr("Auctions for two"), tr("Hold nine auctions by the usual rules, each of two properties.")),
    Rule(
        "duel.sell",
        tr("Selling for two"),
        tr("Sell for nine rounds. In each, turn up three cheques, discard the lowest and play for the other two."),
    ),
    Rule(
        "solo.setup",
        tr("Setting up alone"),
        tr(
            "Use all 30 properties and all 30 cheques. Take coins worth {coins:16}, and put {opening_bid:3} more aside "
            "as the dummy's bid. You buy for ten rounds, turning up three properties in each, and then sell for ten."
        ),
    ),
    Rule(
        "solo.buy-high",
        tr("Buying high"),
        tr(
            "Pay 1 more than the dummy's bid and take the highest property. The dummy takes the middle one, and the "
            "lowest is discarded. The dummy's bid goes up by {bid_step:1}."
        ),
    ),
    Rule(
        "solo.buy-middle",
        tr("Buying middle"),
        tr(
            "Pay as much as the dummy's bid and take the middle property. The dummy takes the highest, and the lowest "
            "is discarded. The dummy's bid stays as it is."
        ),
    ),
    Rule(
        "solo.buy-low",
        tr("Buying low"),
        tr(
            "Take the lowest property for nothing. The dummy takes the highest, and the middle one is discarded. The "
            "dummy's bid goes down by {bid_step:1}."
        ),
    ),
    Rule(
        "solo.bid-floor",
        tr("The lowest bid"),
        tr("The dummy's bid cannot fall for ever."),
        tr("It is a pile of coins, so it stops at 0, where the middle property is free. You may stop it at 1 instead."),
    ),
    Rule(
        "solo.afford",
        tr("What you can afford"),
        tr("You pay for each property from your own coins."),
        tr("You cannot choose one that costs more than you have. The lowest is always open to you."),
    ),
    Rule(
        "solo.sell",
        tr("Selling alone"),
        tr(
            "Shuffle the dummy's ten properties into a face-down deck. Each round, turn up three cheques and play one "
            "property; only then flip two of the dummy's. Discard the cheque that nobody takes, and your card unless "
            "it was the lowest."
        ),
    ),
    Rule(
        "solo.sell-high",
        tr("Your card is highest"),
        tr(
            "You take the best cheque and the dummy the second. Discard the dummy's lower card and shuffle its higher "
            "one back into its deck."
        ),
    ),
    Rule(
        "solo.sell-middle",
        tr("Your card is in the middle"),
        tr(
            "The dummy takes the best cheque and you the second. Discard the dummy's higher card and shuffle its lower "
            "one back into its deck."
        ),
    ),
    Rule(
        "solo.sell-low",
        tr("Your card is lowest"),
        tr(
            "The dummy takes the best cheque and you the worst. Discard both of the dummy's cards and shuffle yours "
            "into its deck."
        ),
    ),
    Rule(
        "solo.last-round",
        tr("The last sale"),
        tr("In round 10 you and the dummy have one card each. The higher takes the best cheque, the lower the second."),
    ),
    Rule(
        "solo.score",
        tr("Scoring alone"),
        tr("You count cheques and coins left; the dummy counts cheques only. You must be ahead: a tie is the dummy's."),
    ),
    Rule(
        "furnace.setup",
        tr("Setting up"),
        tr(
            "You and the automa each get a random start-up, the resources shown on it and a random capitalist. You, "
            "the automa and the dummy each take discs 1 to 4. Play four rounds, each an auction and then production."
        ),
    ),
    Rule(
        "furnace.bid",
        tr("Placing discs"),
        tr(
            "Lay six new companies in a row. Take turns to place one disc, which you must if you can. A card cannot "
            "take a second disc of yours, nor a second disc of the same value. Whoever has no legal place is skipped."
        ),
    ),
    Rule(
        "furnace.resolve",
        tr("Resolving the row"),
        tr(
            "When nobody can place, go through the cards from left to right. The losing discs are compensated, then "
            "the highest disc takes the card. Discard a card with no disc."
        ),
    ),
    Rule(
        "furnace.compensation",
        tr("Compensation"),
        tr(
            "A losing disc earns what is at the top of the card. Multiply an extraction by the disc's value. Do a "
            "conversion up to that many times, or not at all, and pay at once: only gains from cards further left help."
        ),
    ),
    Rule(
        "furnace.produce",
        tr("Production"),
        tr(
            "Use each of your cards once, new ones too, in any order. Finish a card from top to bottom before the "
            "next. You must extract; you may convert, up to the limit shown. Resources keep from round to round."
        ),
    ),
    Rule(
        "furnace.upgrade",
        tr("Upgrading"),
        tr(
            "At the end of your start-up, upgrade any number of companies for 1 coal and 1 token each. An upgraded "
            "company has both its effects, but one that you have used this round is not used again."
        ),
    ),
    Rule(
        "furnace.score",
        tr("Scoring"),
        tr("After round 4 the most money wins."),
        tr("As in the base game, a tie goes to the most cards, then to the most resources; after that it is a draw."),
    ),
    Rule(
        "capitalist.rerun",
        tr("Rerun"),
        tr("Once in each production, pay 2 coal to use a used company again, as it now stands."),
        tr(
            "The start-up cannot be rerun, though one of our sources allows it. The automa gets nothing from this "
            "capitalist."
        ),
    ),
    Rule(
        "capitalist.bonus",
        tr("Bonus"),
        tr("Your disc counts 1 more for compensation, but not for winning the card."),
        tr("It works for the automa too."),
    ),
    Rule(
        "capitalist.unbound",
        tr("Unbound"),
        tr(
            "Place your discs anywhere; they still block the others. They are not added up: each that loses is "
            "compensated, in the order placed, even on a card that you win. You lose a tie, to the dummy too."
        ),
        tr("It works for the automa too."),
    ),
    Rule(
        "capitalist.extra-disc",
        tr("Extra disc"),
        tr(
            "You have a fifth disc, a 2. Turns go on in the same order until it is placed or has no place. This is the "
            "base box's card, which the Interbellum expansion replaces."
        ),
        tr("It works for the automa too, whose two 2s both go into its draw."),
    ),
    Rule(
        "capitalist.iron-upgrade",
        tr("Iron upgrade"),
        tr("When you have no token left, pay for an upgrade with 1 iron in its place."),
        tr("The automa gets nothing from this capitalist."),
    ),
    Rule(
        "dummy.place",
        tr_in("rule", "The dummy's bid"),
        tr("Roll a die to pick a card, counting from the left. The dummy places its lowest disc that is legal there."),
    ),
    Rule(
        "dummy.move-right",
        tr("Moving right"),
        tr(
            "If none of its discs is legal there, the dummy tries the next card to the right. After the sixth comes "
            "the first."
        ),
    ),
    Rule(
        "dummy.discard",
        tr("When the dummy wins"),
        tr(
            "The dummy gains nothing and never produces. Discard a card that it wins; the discs that it beat are still "
            "compensated."
        ),
    ),
    Rule(
        "automa.order",
        tr("Order of play"),
        tr(
            "In every round the dummy bids first, then the automa, then you. Your production and the automa's do not "
            "affect each other; the kit runs yours first."
        ),
    ),
    Rule(
        "automa.capitalist",
        tr("The automa's capitalist"),
        tr(
            "The variant deals a capitalist to each of you. As the automa cannot use them all, you may deal one to "
            "yourself only, or none."
        ),
    ),
    Rule(
        "automa.place",
        tr("The automa's bid"),
        tr(
            "Roll a die to pick a card, then draw one of the automa's remaining discs at random. Draw with shuffled "
            "playing cards 1 to 4: in a bag you would feel the discs' sizes."
        ),
    ),
    Rule(
        "automa.clash",
        tr("When its disc does not fit"),
        tr("The automa keeps to the limits on placing."),
        tr(
            "Draw only among the discs legal on that card, moving right if there is none (redraw). Or else draw among "
            "those legal anywhere and move right until the disc fits (slide)."
        ),
    ),
    Rule(
        "automa.resolve",
        tr("When the automa wins or loses"),
        tr("The automa wins cards as you do. As compensation, an extraction is multiplied by its disc as usual."),
        tr("Its companies line up after its start-up in the order won."),
    ),
    Rule(
        "automa.compensation",
        tr("Its compensation from a conversion"),
        tr(
            "The automa pays nothing and gets one unit of the output for each point of its disc, however many the card "
            "shows."
        ),
    ),
    Rule(
        "automa.resources",
        tr("All resources are equal"),
        tr(
            "Only the number of the automa's resources matters, tokens included. A card that sells a few scarce "
            "resources for much money is therefore a devil card in its hands."
        ),
    ),
    Rule(
        "automa.upgrade",
        tr("Step 1: upgrade"),
        tr(
            "For any {upgrade_price:3} resources the automa upgrades the two plain companies nearest its start-up. If "
            "it cannot, it upgrades one for any {single_upgrade_price:2}. If it cannot do that either, none."
        ),
        tr("With only one plain company it pays {single_upgrade_price:2}."),
    ),
    Rule(
        "automa.extract",
        tr("Step 2: extract"),
        tr("The automa takes every extraction on its cards, starting with the start-up's token."),
    ),
    Rule(
        "automa.sell",
        tr("Step 3: sell"),
        tr(
            "Card by card, the automa makes each sale as often as the limit and its resources allow, paying with any "
            "kind. It ignores conversions that give no money."
        ),
    ),
    Rule(
        "automa.shortfall",
        tr("Running short"),
        tr("Selling ends at the first sale that the automa cannot make to its full limit."),
        tr("It first makes that sale as often as it can (stop). You may let it go on to later cards instead (skip)."),
    ),
    Rule(
        "automa.marker",
        tr("The marker"),
        tr(
            "Mark the last card on which the automa sold with a coin from the supply, which does not score. Its next "
            "selling starts there; with no marker, at the start-up."
        ),
        tr(
            "After the last card it goes round to the start-up, visiting each card once at most. If nothing sells, the "
            "marker stays. It starts on the marked card (on), or if you prefer on the next (after)."
        ),
    ),
)

# Where a house rule changes more than a figure: by the rule's id, the option and its value.
_INSTEAD = {
    ("automa.compensation", "automa-compensation", "printed"): (
        tr("The automa pays nothing and gets all the output that the card shows, for each point of its disc.")
    ),
}
_WRITTEN = {rule.id: rule for rule in _RULES}


def rule_under(rule_id: str, options: Options | None = None) -> Rule:
    """Return a rule's text with a game's house rules filled in. Without options, return it as published."""

    def filled(words: str) -> str:
        return re.sub(r"{(\w+):(\d+)}", lambda figure: str(getattr(options, figure[1], figure[2])), words)

    rule = _WRITTEN[rule_id]
    for setting in options.named().items() if options else ():
        rule = rule._replace(text=_INSTEAD.get((rule_id, *setting), rule.text))
    return rule._replace(text=filled(rule.text), ruling=filled(rule.ruling))


class _Rulebook(dict[str, Rule]):
    """The rules as published, by their ids in any letter case."""

    def __missing__(self, rule_id: object) -> Rule:
        return self[one_of(tr("rule"), rule_id, self)]


RULES = _Rulebook({rule_id: rule_under(rule_id) for rule_id in _WRITTEN})

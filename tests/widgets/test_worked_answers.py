"""Each lesson's first example, worked out here from the rulebook's text and the cards, and not by the kit."""

import pytest

import forsale_furnace as ff
from forsale_furnace.rules.event import Goods
from forsale_widgets.lessons import LESSONS

# For each rule: the words that decide its example, and the answers to its questions.
WORKED = {
    "base.setup": ("takes 18 coins, or 14 with five or six players. With three players put 6", [18, 6]),
    "base.bid": ("bid more than the highest bid, up to all your coins", [ff.Move("bid", (4 + 1,)), 18]),
    "base.pass": ("Half of your own bid comes back, rounded down", [4, 3 // 2, 18 - 3 + 1]),
    "base.win": ("pays their whole bid", [5, "p3"]),
    "base.sell": ("the next the second best", [7]),
    "base.score": ("In a tie the most coins win", [12 + 7 + 5 + 5, "p1"]),
    "duel.setup": ("Put 12 properties and 3 cheques away", [12, 3, 16 + 3 * 2, ff.Move("bid", (2 + 1,))]),
    "duel.auction": ("nine auctions by the usual rules", [3 - 3 // 2, 4, 9 - 1]),
    "duel.sell": ("discard the lowest and play for the other two", [0, 7]),
    "solo.setup": ("Take coins worth 16, and put 3 more aside", [16, 3, 30 - 3]),
    "solo.buy-high": ("Pay 1 more than the dummy's bid", [3 + 1, 17, 3 + 1]),
    "solo.buy-middle": ("Pay as much as the dummy's bid", [3, 28, 3]),
    "solo.buy-low": ("Take the lowest property for nothing", [0, 28, 3 - 1]),
    "solo.bid-floor": ("stops at 0, where the middle property is free", [0, 0]),
    "solo.afford": ("cannot choose one that costs more than you have", [{4, 17}]),
    "solo.sell": ("only then flip two", ["play", 2]),
    "solo.sell-high": ("You take the best cheque and the dummy the second", [12, 7, 28]),
    "solo.sell-middle": ("The dummy takes the best cheque and you the second", [7, 12, 3]),
    "solo.sell-low": ("The dummy takes the best cheque and you the worst", [0, 12, 2]),
    "solo.last-round": ("the lower the second", [7]),
    "solo.score": ("a tie is the dummy's", [12 + 7 + 5 + 3, "dummy"]),
    "furnace.setup": ("the resources shown on it", [Goods(coal=1, iron=1), 4]),
    "furnace.bid": ("a second disc of yours, nor a second disc of the same value", [{1, 3, 5, 6}, 1]),
    "furnace.resolve": ("the highest disc takes the card", [{3, 4}, {2, 5}]),
    "furnace.compensation": ("Multiply an extraction by the disc's value", [2 * 2, 4 // 2]),
    "furnace.produce": ("in any order", [4]),  # 2 coal on C14, then 1 oil on C25, then 4 money on C28
    "furnace.upgrade": ("1 coal and 1 token each", [1, (2 + 1) * 2]),  # C09 then sells 3 iron
    "furnace.score": ("a tie goes to the most cards", ["player"]),
    "capitalist.bonus": ("1 more for compensation, but not for winning", ["automa", (2 + 1) * 2]),
    "capitalist.unbound": ("You lose a tie", ["dummy", (1 + 3) * 2]),
    "capitalist.extra-disc": ("a fifth disc, a 2", [{1}, True]),
    "capitalist.rerun": ("The start-up cannot be rerun", [{"C14"}, 4 + 4]),
    "capitalist.iron-upgrade": ("When you have no token left", [Goods(coal=1, token=1), 1 + 1]),
    "dummy.place": ("its lowest disc that is legal there", [4, 3]),
    "dummy.move-right": ("After the sixth comes the first", [3]),
    "dummy.discard": ("the discs that it beat are still compensated", [None, {"player", "automa"}]),
    "automa.capitalist": ("deals a capitalist to each of you", [2, True]),
    "automa.order": ("the dummy bids first", ["dummy"]),
    "automa.place": ("draw one of the automa's remaining discs", [{1, 3, 4}, 5]),
    "automa.clash": ("Draw only among the discs legal on that card", [{1, 4}, 2]),
    "automa.resolve": ("an extraction is multiplied by its disc", [{1, 2}, 1, 2 * 2]),
    "automa.compensation": ("one unit of the output for each point of its disc", [3, 2 + 3]),
    "automa.resources": ("Only the number of the automa's resources matters", [2 * 5]),
    "automa.upgrade": ("For any 3 resources the automa upgrades the two plain companies nearest", [{"C17", "C05"}, 3]),
    "automa.extract": ("every extraction on its cards, starting with the start-up's token", [1 + 2 + 3 + 1]),
    "automa.sell": ("ignores conversions that give no money", [{"S4", "C14", "C31"}, 2 * 2 + 2 * 4 + 5]),
    "automa.shortfall": ("It first makes that sale as often as it can", ["C19", 4 + 4]),
    "automa.marker": ("After the last card it goes round to the start-up", ["C33", 2 * 2 + 2 * 4 + 2 * 2, "S4"]),
}


def answers(rule, example):
    return [question.right for question in LESSONS[rule].questions(LESSONS[rule].examples[example])]


@pytest.mark.parametrize("rule", ff.RULES)
def test_a_lessons_first_example_is_answered_as_the_rulebook_says(rule):
    words, worked = WORKED[rule]
    assert words in f"{ff.RULES[rule].text} {ff.RULES[rule].ruling}"
    assert answers(rule, 0) == worked


@pytest.mark.parametrize(
    ("rule", "example", "worked"),
    [
        ("base.pass", 1, [4, 4 // 2, 18 - 4 + 2]),
        ("automa.compensation", 1, [2, 2 + 2]),  # not 4 coal for each point
        ("automa.resources", 1, [2]),
        ("automa.upgrade", 1, [{"C17"}, 2]),  # it cannot pay for two
        ("automa.upgrade", 2, [{"C17"}, 2]),  # it has only one plain company
    ],
)
def test_later_examples_show_the_rules_other_side(rule, example, worked):
    assert answers(rule, example) == worked

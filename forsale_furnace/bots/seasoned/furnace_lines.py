"""The words of Furnace's strategy card. `furnace.py` plays them, and the tables are in `seasoned_numbers.py`."""

from ...kernels.seasoned_numbers import A_PIECE
from .card import Line

COUNT = Line(
    "count",
    "Count",
    "For each resource: what you hold, plus what your effects still to come this round extract, less what their sales "
    "take at full limit. Below 0, you lack it. Your spare is that count after their trades: make each, in the order "
    "of your cards, as often as it is wanted and the count pays, up to its limit.",
)
WANTED = Line(
    "wanted",
    "Wanted trades",
    "A trade turns resources into other resources. It is wanted while you lack what it gives, or while your count "
    "pays for it and has less of what it gives than of what it takes.",
)
FIT = Line(
    "fit",
    "Fit",
    f"A sale's fit is the money that your spare would make on it, and a trade's is {A_PIECE} for each time that your "
    f"spare pays for it, both up to the limit. An extraction's is {A_PIECE} for each piece that your spare lacks and "
    "it gives.",
)
WORTH = Line(
    "worth",
    "Price the row",
    "Once a round, note each company's worth: “You” plus fit, for its basic and its upgraded effects alike. "
    "Use the same spare for all.",
)
BID = Line(
    "bid",
    "Place the disc that scores most",
    "A disc that would be on top scores the company's worth, plus “Automa” for both sides if it takes the lead from "
    "the automa. A disc that would lose scores the compensation's number times the disc; for a trade, only as many "
    "times as your spare pays. Add the disc's own number. Of equal bids, take the lowest disc, then the leftmost card.",
)
COMPENSATION = Line("compensation", "Take all compensation", "Make a compensation's trade as often as you can.")
COAL = Line(
    "coal",
    "Coal, then the start-up",
    "Until you hold more coal than tokens, use a company that extracts coal, if you have one: an upgraded one first, "
    "or else the one with the lowest upgrade number. Then use the start-up, keeping back a coal for each token.",
)
UPGRADE = Line(
    "upgrade",
    "Upgrade what fits",
    "Set the price aside, and find your spare. Upgrade the company whose upgraded side has the highest number for this "
    "round plus fit, if that is above 0, and repeat. In round 4 leave out companies that you have used.",
)
ORDER = Line(
    "order",
    "Extract, trade, sell",
    "Each time, use the first of these that you have: a company that only extracts; one that you can pay for to all "
    "its limits, top to bottom; any other. Within each, those with no sale come first, then the highest price printed. "
    "Here and above, a tie goes to the company won first.",
)
CONVERT = Line("convert", "Sell all, trade what is wanted", "Sell as often as you can. Trade while it is wanted.")
CAPITALISTS = {
    line.key: line
    for line in (
        Line(
            "rerun",
            "Rerun",
            f"At the end, rerun the company that would bring most, if over {A_PIECE}. Converting all that you could "
            f"after paying, count its money, and before round 4 add {A_PIECE} for each piece gained and take off "
            f"{A_PIECE} for each spent.",
        ),
        Line("bonus", "Bonus", "A disc that would lose counts its compensation once more."),
        Line("unbound", "Unbound", "On a company that you lead already, or in a tie, score a disc as one that loses."),
        Line("extra-disc", "Extra disc", "Score your second 2 as you do the first."),
        Line("iron-upgrade", "Iron upgrade", "With no token left, go on upgrading with iron, by the same rule."),
    )
}
COUNTING, BIDDING, PRODUCING = (COUNT, WANTED, FIT), (WORTH, BID, COMPENSATION), (COAL, UPGRADE, ORDER, CONVERT)

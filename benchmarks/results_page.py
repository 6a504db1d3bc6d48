"""Write the main rows of the experts' recorded results into docs/figures.md. A test fails if it is out of date."""

from collections.abc import Iterator
from statistics import mean

from figures import PAGE, markdown, with_section
from recording import made_by

from forsale_furnace.analysis.intervals import win_rate
from forsale_furnace.bots.seasoned.furnace import CARD
from forsale_furnace.rules.games import BASE, DUEL, FURNACE, SOLO
from forsale_furnace.rules.levels import LEVELS
from forsale_furnace.studies.results import RULES_OF_THUMB, level_rates, read_results

FURNACE_SHOWN = "capitalists none", "capitalists player", "capitalists both", "shuffled deck"


def rate(row: dict, value: str = "win_rate") -> str:
    return f"{row[value]:.1%} ({row['low']:.1%} to {row['high']:.1%})"


def for_sale_settings() -> Iterator[tuple[str, dict]]:
    """The name and the row of each setting that has the default options."""
    for row in read_results(SOLO, "rates"):
        if row["label"] == "default":
            yield "solo", row
    for row in read_results(DUEL, "rates"):
        if row["label"] == "default":
            yield "duel against `steady`", row
        elif (row["label"], row["refund"]) == ("seat", "down"):
            yield "duel against `expert`, as the opener", row
    for row in read_results(BASE, "rates"):
        if row["refund"] == "down":
            yield f"base game for {row['players']}, against `steady`", row


def for_sale() -> list[str]:
    rows = [(name, f"{row['games']:,}", rate(row), f"{row['lead']:+.1f}") for name, row in for_sale_settings()]
    return [markdown(["game", "games", "the expert wins", "mean lead"], rows)]


def best_response() -> list[str]:
    rows = [
        (f"`{r['seller']}`", r["cards"], r["games"], f"{100 * r['mean_gain']:.2f}", f"{100 * r['most_gain']:.2f}")
        for r in read_results(DUEL, "best_response")
    ]
    return [markdown(["seller", "cards in hand", "positions", "mean gain", "largest gain"], rows)]


def for_sale_times() -> list[str]:
    rows = [
        (
            f"{game}, {r['players']} players" if "players" in r else game,
            r["games"],
            *(f"{r[key]:.1f} ms" for key in ("move_ms", "slowest_move_ms")),
            f"{r['slowest_review_s']:.2f} s",
        )
        for game in (SOLO, DUEL, BASE)
        for r in read_results(game, "timing")
    ]
    table = markdown(["game", "games", "mean move", "slowest move", "slowest review"], rows)
    return [table, f"Measured on {made_by(SOLO)['machine']}."]


def furnace() -> list[str]:
    head = ["setting", "games", "the expert wins", "`steady` wins", "mean bid", "slowest bid"]
    by_label = {row["label"]: row for row in read_results(FURNACE, "rates")}
    rows = [
        (
            *(r["label"], r["games"], rate(r)),
            rate(win_rate(r["steady_win_rate"] * r["games"], r["games"])._asdict(), "value"),
            *(f"{r[key]:.0f} ms" for key in ("bid_ms", "slowest_bid_ms")),
        )
        for r in (by_label[label] for label in FURNACE_SHOWN)
    ]
    seconds = [review["seconds"] for review in read_results(FURNACE, "reviews")]
    reviews = (
        f"A review took {mean(seconds):.1f} s on average and {max(seconds):.1f} s at most, in {len(seconds)} games."
    )
    return [markdown(head, rows), f"{reviews} Measured on {made_by(FURNACE)['machine']}."]


def levels() -> list[str]:
    tables = []
    for game, ladder in LEVELS.items():
        rows = [(level, *map(rate, level_rates(level))) for level in ladder]
        heads = (f"`{row['bot']}`, {row['games']:,} games" for row in level_rates(ladder[0]))
        tables.append(markdown([f"`{game}`", *heads], rows))
    return tables


def furnace_card() -> list[str]:
    titles = {line.key: f"without “{line.title}”" for line in CARD.lines}
    rows = [
        (titles[r["tip"]], f"{r['games']:,}", rate(r | {"low": r["win_rate_low"], "high": r["win_rate_high"]}))
        for r in read_results(RULES_OF_THUMB, FURNACE)[1:]
    ]
    (bids,) = read_results(RULES_OF_THUMB, "furnace-bids")
    rows.append(("its bids, with the expert's production", f"{bids['games']:,}", rate(bids)))
    return [markdown(["the Furnace card", "games", "wins"], rows)]


def furnace_money() -> list[str]:
    means = {(r["measure"], r["bot"]): f"{r['mean']:.1f}" for r in read_results(FURNACE, "habits")}
    player, automa = "player's money", "automa's money"
    return [
        f"Without capitalists, the expert ends with {means[player, 'expert']} money on average and the automa with "
        f"{means[automa, 'expert']}. When `steady` plays, they end with {means[player, 'steady']} and "
        f"{means[automa, 'steady']}."
    ]


def furnace_calibration() -> list[str]:
    bands, reviews = read_results(FURNACE, "calibration"), read_results(FURNACE, "reviews")
    worst = max(bands, key=lambda band: abs(band["won"] - band["predicted"]))
    band = (
        f"The Furnace band that lay furthest out was given {worst['predicted']:.1%}, and won {rate(worst, 'won')} of "
        f"{worst['positions']} positions from {worst['games']} games."
    )
    gap = 100 * abs(mean(review["judge_less_expert"] for review in reviews))
    judge = f"In {len(reviews)} reviews, the judge's mean chance lay {gap:.1f} points from the expert's."
    return [f"{band} {judge}"]


def updated(page: str) -> str:
    furnaces = furnace, furnace_money, furnace_card, furnace_calibration
    for section in for_sale, best_response, for_sale_times, levels, *furnaces:
        page = with_section(page, section.__name__, *section())
    return page


if __name__ == "__main__":
    PAGE.write_text(updated(PAGE.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")

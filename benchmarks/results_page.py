"""Write the experts' recorded results into docs/figures.md. A test fails if the page is out of date."""

from collections.abc import Iterator
from statistics import mean

from figures import PAGE, markdown, with_section
from recording import made_by

from forsale_furnace.analysis.intervals import win_rate
from forsale_furnace.rules.games import BASE, DUEL, FURNACE, SOLO
from forsale_furnace.rules.levels import LEVELS
from forsale_furnace.studies.results import level_rates, read_results

SOLO_SHOWN = {"bid_floor": 1, "coins": 8, "opening_bid": 6}  # the explorers chart the rest


def rate(row: dict, value: str = "win_rate") -> str:
    return f"{row[value]:.1%} ({row['low']:.1%} to {row['high']:.1%})"


def for_sale_settings() -> Iterator[tuple[str, dict]]:
    for row in read_results(SOLO, "rates"):
        if (option := row["label"]) == "default":
            yield "solo", row
        elif row[option] == SOLO_SHOWN[option]:
            yield f"solo, `{option.replace('_', '-')} {row[option]}`", row
    for row in read_results(DUEL, "rates"):
        opening = " as the opener" * (row["seat"] == "p1")
        yield f"duel{opening}, `refund {row['refund']}`, against: {row['opponent']}", row
    for row in read_results(BASE, "rates"):
        yield f"base game for {row['players']}, `refund {row['refund']}`, against: steady", row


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
    head = ["setting", "games", "the expert wins", "money", "automa's", "`steady` wins", "ms a bid", "slowest"]
    rows = [
        (
            *(r["label"], r["games"], rate(r), f"{r['player']:.0f}", f"{r['automa']:.0f}"),
            rate(win_rate(r["steady_win_rate"] * r["games"], r["games"])._asdict(), "value"),
            *(f"{r[key]:.0f}" for key in ("bid_ms", "slowest_bid_ms")),
        )
        for r in read_results(FURNACE, "rates")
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


def furnace_habits() -> list[str]:
    means = {(r["measure"], r["bot"]): f"{r['mean']:.1f}" for r in read_results(FURNACE, "habits")}
    rows = [(measure, value, means[measure, "steady"]) for (measure, bot), value in means.items() if bot == "expert"]
    return [markdown(["a game's mean", "expert", "`steady`"], rows)]


def furnace_calibration() -> list[str]:
    bands, reviews = read_results(FURNACE, "calibration"), read_results(FURNACE, "reviews")
    rows = [(f"{r['predicted']:.1%}", rate(r, "won"), r["positions"], r["games"]) for r in bands]
    gap = 100 * abs(mean(review["judge_less_expert"] for review in reviews))
    judge = f"In {len(reviews)} reviews, the judge's mean chance lay {gap:.1f} points from the expert's."
    return [markdown(["chance given", "won", "played on", "from games"], rows), judge]


def updated(page: str) -> str:
    for section in for_sale, best_response, for_sale_times, furnace, furnace_habits, levels, furnace_calibration:
        page = with_section(page, section.__name__, *section())
    return page


if __name__ == "__main__":
    PAGE.write_text(updated(PAGE.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")

"""Whether the chances that the coach shows come true under other decks, rulings and house rules.

python benchmarks/trust.py [SECTION ...] [--scale 0.1]

The expert plays whole games, and its moves are sorted into five bands by the chance that was shown. A setting's row is
the band that lay furthest out, among those that 100 games passed through. Every row is printed, and each section's
three worst go into the page. In Furnace the automa mostly has a head start, to fill the low bands, and the two decks
with three mends are about as far from the built-in deck as a deck with chances may be.

With a scale other than 1, nothing is written. The status is 1 if a band's whole interval lies more than 5 points from
the chance that was shown.
"""

import argparse
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
from calibration import bands
from figures import markdown, publish

import forsale_furnace as ff
from forsale_furnace.bots.expert import furnace as expert
from forsale_furnace.coach.furnace.limits import has_chances
from forsale_furnace.coach.judging import judge_of
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.rules.games import DUEL, FURNACE, SOLO
from forsale_furnace.storage.decks import read_deck, write_deck
from forsale_furnace.studies.furnace.what_if import other_deck

SEED, BANDS, ALLOWED = 1001, 5, 0.05
FEWEST_GAMES = 100  # in a band that is reported
WORST_ROWS = 3  # of each section, for the page
EFFORT = 0.05  # of a For Sale hint
HEAD_STARTS = (0, -15, -28, -28, -45)  # by turns; most are for the automa, or the expert's games would fill one band


def mended(**cards):
    """Each is a column of a deck file and its new cell, as in C13="basic: 6 coal"."""
    rows = {row.split(",")[0]: row.split(",") for row in write_deck(standard_deck()).splitlines()}
    for card, mend in cards.items():
        column, cell = mend.split(": ")
        rows[card][rows["id"].index(column)] = cell
    return read_deck("\n".join(map(",".join, rows.values())))


def furnace(games, head_starts=HEAD_STARTS, **options):
    return FURNACE, games, [{"capitalists": "none", "head_start": money} | options for money in head_starts]


MINES = mended(C13="basic: 6 coal", C14="basic: 6 coal", C15="basic: 6 coal")
SALES = mended(C28="basic: 1 oil -> 8 money", C31="basic: 1 token -> 9 money", C27="basic: 1 iron -> 4 money x2")
# By section and label: the game, the number of games, and the options that they take by turns.
SETTINGS = {
    "trust_for_sale": {
        "solo, `coins` 0 to 8": (SOLO, 3000, [{"coins": coins} for coins in (0, 2, 5, 8)]),
        "solo, `opening-bid 10`": (SOLO, 3000, [{"opening_bid": 10, "coins": coins} for coins in (16, 40)]),
        "solo, `bid-step` 2 and 3": (SOLO, 3000, [{"bid_step": step, "coins": 5} for step in (2, 3)]),
        "solo, `bid-step 3`, `opening-bid 10`": (SOLO, 3000, [{"bid_step": 3, "opening_bid": 10, "bid_floor": 1}]),
        **{f"duel, `coins {coins}`": (DUEL, 3000, [{"coins": coins}]) for coins in (0, 2, 5, 8, 12, 16, 40)},
    },
    "trust_furnace": {
        "the disputed cards' other readings": furnace(1200, deck=other_deck()),
        "three cards extract 6 coal for 2": furnace(1200, deck=MINES),
        "three sales earn about double": furnace(1200, deck=SALES),
        "every level, with capitalists": furnace(1200, (45, 25, 10, 0, *[-15, -28] * 3), capitalists="both"),
        "all three rulings the other way": furnace(1200, automa_clash="slide", shortfall="skip", marker="after"),
        "C13 sells 1 coal for 9, `printed`: round 4 only": furnace(
            600, (-60,), deck=mended(C13="upgraded: 1 coal -> 9 money x9"), automa_compensation="printed"
        ),
    },
}


def play(section, label, number):
    """Rows of the chance that is shown for the expert's move, its seat's share of the win, and the game's number."""
    game, _, options = SETTINGS[section][label]
    state, rng = ff.new_game(game, **options[number % len(options)]), random.Random(f"{SEED}/trust/{number}")
    player, said = ff.bot("expert", rng.random()), []
    while state.to_move:
        if state.to_move == "chance":
            move = state.sample_chance(rng)
        elif game == FURNACE and state.awaits == "bid":  # the judge would take five times as long, and agrees
            move, chance = expert.best_bid(state, rng.getrandbits(62))
            said += [(chance, state.turn)] * has_chances(state)
        else:
            move = player.choose(state)
            verdicts = [] if game == FURNACE else judge_of(game).judge(state.view(state.turn), number, EFFORT)
            said += [(min(1, max(0, each.win_chance)), state.turn) for each in verdicts if each.move == move]
        state = state.play(move)
    return [(chance, (seat in state.winners) / len(state.winners), number) for chance, seat in said]


def measured(pool, section, label, scale):
    """The setting's number of games, and its bands."""
    games = round(SETTINGS[section][label][1] * scale)
    played = pool.map(partial(play, section, label), range(games), chunksize=10)
    found = bands(*np.array([row for rows in played for row in rows]).T, SEED, BANDS)
    print(label, [(round(band["predicted"], 3), round(band["won"], 3), band["games"]) for band in found], flush=True)
    return games, [band for band in found if band["games"] >= FEWEST_GAMES * scale]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sections", nargs="*", default=list(SETTINGS))
    parser.add_argument("--scale", type=float, default=1)
    args, is_out = parser.parse_args(), False
    with ProcessPoolExecutor() as pool:
        for section in args.sections:
            rows, gaps = [], {}
            for label in SETTINGS[section]:
                games, found = measured(pool, section, label, args.scale)
                worst = max(found, key=lambda band: abs(band["won"] - band["predicted"]))
                won = "{won:.1%} ({low:.1%} to {high:.1%}) of {games:,}".format(**worst)
                rows.append((label, f"{games:,}", f"{worst['predicted']:.1%}", won))
                gaps[label] = abs(worst["won"] - worst["predicted"])
                is_out |= any(
                    not band["low"] - ALLOWED <= band["predicted"] <= band["high"] + ALLOWED for band in found
                )
            head = "setting", "games", "shown, in the worst band", "won"
            print(markdown(head, rows), end="\n\n")
            rows.sort(key=lambda row: gaps[row[0]], reverse=True)
            publish(section, markdown(head, rows[:WORST_ROWS]), trial=args.scale != 1)
    return int(is_out)


if __name__ == "__main__":
    sys.exit(main())

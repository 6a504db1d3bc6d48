"""Games that start from a position."""

import random
import re

import forsale_furnace as ff

FURNACE = """game furnace-solo
position auction round 3
player cards S1 C03 C17 C22
player upgraded C03
player capitalist rerun
player has 2 coal, 1 token, 14 money
automa cards S2 C04 C09 C10
automa upgraded C04 C09
automa capitalist bonus
automa has 5 resources, 31 money
marker C09
offer C05 C06 C07 C08 C11 C12
dummy discs 1 on 2, 2 on 5
automa discs 3 on 2, 1 on 6
player discs 4 on 1
gone C01 C02 ? ? ? ?
"""
AT_TABLE = re.sub("player has .*\n", "", FURNACE).replace("position", "set production table\nposition")
SOLO = """game forsale-solo
position buying round 3
player coins 9
player properties 12 28
dummy properties 17 30
dummy bid 4
offer 4 18 27
gone 1 ?
"""
DUEL = """game forsale-duel
position selling round 8
p1 coins 2
p1 properties 12 28
p1 cheques 15 14 13 12 11 10 9
p2 coins 0
p2 properties 17 20
p2 cheques 15 14 13 12 11 10 9
offer 6 8
gone 0 0 2 2 3 3 ? ?
"""
BASE = """game forsale-base
position buying round 2
p1 coins 15
p1 properties 20
p1 bid 3
p2 coins 17
p2 properties 2 5
p2 passed
p3 coins 18
p3 properties 1
offer 9 14
"""
POSITIONS = {"furnace": FURNACE, "solo": SOLO, "duel": DUEL, "base": BASE}


def played_out(state, seed=1):
    """Return the end of a random game from a state or a record."""
    rng, state = random.Random(seed), ff.read_record(state) if isinstance(state, str) else state
    while state.to_move:
        if state.awaits in ("money", "resources"):
            state = state.play(f"{state.awaits} 40")
        else:
            state = state.play(
                state.sample_chance(rng) if state.to_move == "chance" else rng.choice(state.legal_moves())
            )
    return state


def cut(state):
    return ff.read_record(ff.write_record(state, history=False))

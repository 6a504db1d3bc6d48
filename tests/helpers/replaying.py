"""A kernel's game on the readable rules."""

import forsale_furnace as ff
from forsale_furnace.analysis.simulation import KERNELS
from forsale_furnace.kernels.batch import DRAWN


def replay(start, seats, seed, game):
    """Its end. Each move is checked against the rules, chance and the readable bot, and so is the result."""
    kernel, state = KERNELS[start.game], start
    for move in kernel.moves(start.options, seats, seed, game):
        if state.to_move == "chance":
            assert move == kernel.chance(state, seed, game)
        elif (bot := seats[state.deciders.index(state.to_move)]) != "random":
            assert move == ff.bot(bot).choose(state)
        state = state.play(move)
    (scores,), (winner,) = kernel.results(start.options, seats, seed, game, 1)
    assert list(state.scores.values()) == scores.tolist()
    assert state.winner == ("draw" if winner == DRAWN else state.seats[winner])
    return state

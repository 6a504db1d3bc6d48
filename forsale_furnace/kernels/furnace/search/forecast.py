"""How an auction is likely to end after each bid, for the coach's reasons."""

from ...batch import Ints
from ...jit import njit
from ...rng import branch
from ..discs import everyone, placements, players_wins
from ..layout import AUTOMA, DUMMY, PLAYER, Struct
from ..play.game import rival_bid
from .auction import LEAD_WEIGHT, expect, laps_after, outcome_of


@njit(_nrt=False)
def play_out(rules: Struct, values: Struct, search: Struct, bids: Ints, endings: Ints) -> None:
    """Fill `endings[bid, ending, (the player's outcome, the automa's, whether the bid won)]`. All share the dice."""
    game, discs = search.game, search.game.discs
    before, laps = (discs[DUMMY], discs[AUTOMA], discs[PLAYER]), laps_after(game)
    for index in range(len(bids)):
        for ending in range(endings.shape[1]):
            discs[DUMMY], discs[AUTOMA], discs[PLAYER] = before[DUMMY], before[AUTOMA], before[PLAYER] | bids[index]
            for left in range(laps - 1, -1, -1):
                for seat in range(PLAYER):
                    discs[seat] |= rival_bid(rules, game, seat, branch(search.key, ending))[1]
                legal, best, highest = placements(discs[PLAYER], everyone(game), game.player.capitalist), 0, -1e30
                while legal:
                    disc = legal & -legal
                    legal ^= disc
                    after = discs[PLAYER] | disc
                    chance, lead = expect(rules, values, search, discs[DUMMY], discs[AUTOMA], after, left)
                    if chance + lead * LEAD_WEIGHT / values.unit > highest:
                        best, highest = disc, chance + lead * LEAD_WEIGHT / values.unit
                discs[PLAYER] |= best
            endings[index, ending, 0] = outcome_of(discs[PLAYER], discs[DUMMY] | discs[AUTOMA], game.player.capitalist)
            endings[index, ending, 1] = outcome_of(discs[AUTOMA], discs[DUMMY] | discs[PLAYER], game.automa.capitalist)
            endings[index, ending, 2] = players_wins(game) & bids[index] != 0
    discs[DUMMY], discs[AUTOMA], discs[PLAYER] = before

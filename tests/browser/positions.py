"""The positions that need the most room, as records."""

import forsale_furnace as ff


def decisions(game, seed, bot="steady", **options):
    """Each position of a game between bots at which the first seat has a choice."""
    state, player = ff.new_game(game, **options), ff.bot(bot, seed)
    while state.to_move:
        if state.to_move == state.seats[0] and len(state.legal_moves()) > 1:
            yield state
        state = state.play(state.seeded_chance(seed) if state.to_move == "chance" else player.choose(state))


def largest(games=60):
    furnace = [state for seed in range(games) for state in decisions("furnace-solo", seed, "random")]

    def most(awaits, size, phase=None):
        return max((state for state in furnace if state.awaits == awaits and phase in (None, state.phase)), key=size)

    def both(state):
        return len(state.player.cards) + len(state.automa.cards), len(state.discs("player"))

    found = {
        "furnace-bid": most("bid", both),
        "furnace-bid-own": most("bid", lambda state: (len(state.player.cards), len(state.discs("player")))),
        "furnace-bid-automa": most("bid", lambda state: len(state.automa.cards)),
        "furnace-compensation": most("convert", lambda state: (state.offer.effect.limit, both(state)), "resolution"),
        "furnace-use": most("use", lambda state: len(state.legal_moves())),
        "furnace-convert": most("convert", both, "production"),
        "furnace-upgrade": most("upgrade", lambda state: len(state.player.cards)),
    }
    for name, game, options in (
        ("solo", "forsale-solo", {}),
        ("duel", "forsale-duel", {}),
        ("four", "forsale-base", {"players": 4}),
        ("six", "forsale-base", {"players": 6}),
    ):
        states = list(decisions(game, 1, **options))
        buying, selling = ([state for state in states if state.phase == phase] for phase in ("buying", "selling"))
        found |= {f"{name}-buying": buying[-1], f"{name}-selling": selling[1]}
    found["most-bids"] = next(decisions("forsale-duel", 1))
    return {name: ff.write_record(state, 1) for name, state in found.items()}

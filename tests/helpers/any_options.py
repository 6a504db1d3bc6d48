"""Options drawn from what each game declares, so that a new one is tried without a change to any test."""

import forsale_furnace as ff
from forsale_furnace.rules.games import GAMES


def choices_of(game):
    """All but a production at a real table, which no bot can play."""
    described = GAMES[game].options_type.described()
    return {
        name: [c for c in about.choices if (name, c) != ("production", "table")] for name, about in described.items()
    }


def any_options(game, choose):
    """`choose` takes one of a list. Options that contradict each other are drawn again."""
    while True:
        options = {name: choose(choices) for name, choices in choices_of(game).items()}
        try:
            ff.new_game(game, **options)
        except ff.OptionError:
            continue
        return options

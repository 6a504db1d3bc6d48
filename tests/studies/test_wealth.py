"""The parts of the automa's score, its compensation and its start-ups, held to the public tables of the same games."""

import pytest

import forsale_furnace as ff
from forsale_furnace.bots.entrants import name_or_entrant
from forsale_furnace.studies.furnace import wealth
from forsale_furnace.studies.furnace.income import Sample


def first_move(view):
    return view.legal_moves()[0]


def both_ways(bot, games, **options):
    sample = Sample(ff.new_game("furnace-solo", **options).options, name_or_entrant(bot), games, 3)
    return sample, ff.simulation("furnace-solo", bot, games, 3, **options)


@pytest.mark.parametrize(
    ("options", "more"),
    [({}, ["capitalist"]), ({"capitalists": "none"}, []), ({"head_start": -7}, ["capitalist", "head start"])],
)
def test_the_parts_add_up_to_the_automas_score(options, more):
    sample, played = both_ways("seasoned", 100, **options)
    table = wealth.parts_of_score(sample)
    assert list(table) == ["cards", "rules", *more, "automa", "player"]
    assert table.iloc[:, :-2].sum(axis=1).tolist() == table.automa.tolist() == played.games.score_automa.tolist()
    if more:
        without = both_ways("seasoned", 100, capitalists="player", **options)[1].games.score_automa
        assert table.capitalist.tolist() == (played.games.score_automa - without).tolist()


@pytest.mark.parametrize(("bot", "games"), [("seasoned", 1300), (first_move, 3)])
def test_compensation_is_put_down_to_the_winner_of_its_card(bot, games):
    sample, played = both_ways(bot, games)
    winners = played.bids.query("outcome == 'won'")[["game", "card", "seat"]]
    paid = played.ledger.query("seat == 'automa' and cause == 'compensation'").drop(columns="seat").merge(winners)
    found = wealth.compensation_by_winner(sample).stack()
    assert found[found > 0].to_dict() == paid.groupby(["game", "seat"]).amount.sum().to_dict()


def test_wins_are_counted_by_the_automas_start_up():
    sample, played = both_ways("seasoned", 300)
    dealt = played.cards.query("seat == 'automa' and round == 0").set_index("game").card
    games = played.games.assign(won=played.games.winner == "player").groupby(dealt)
    table = wealth.wins_by_startup(sample).set_index("card")
    assert table.value.to_dict() == pytest.approx(games.won.mean().to_dict())
    assert table.automa.to_dict() == pytest.approx(games.score_automa.mean().to_dict())
    assert table.games.to_dict() == games.size().to_dict()

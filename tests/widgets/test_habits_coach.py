"""My games: the money given away in each game, and the practice that it offers."""

import random
from collections import Counter
from html import unescape

import pytest
from beside_box import entered, real_game
from clicking import click_on

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.bots.seasoned import CARDS
from forsale_furnace.coach import reviews
from forsale_furnace.storage.saves import move_game, saved_games
from forsale_widgets.practice.mistakes import Mistakes


def played(game, seed, **more):
    return click_on(fw.board(game, seed=seed, **more), random.Random(1)).state


def on_screen(history):
    history.habits.chart.room = 700  # as a browser says
    history.habits.background.wait()
    assert history.alert == ""
    return history.habits


def bars(habits):
    return [(game["Game"], game["Money"]) for game in habits.chart.chart.games]


@pytest.mark.parametrize("threads", [True, False])
def test_each_kind_of_game_has_its_own_bars_of_the_users_own_moves(threads, request):
    duel = ff.review(played("forsale-duel", 1, seats=["steady", "person"]))
    solos = [ff.review(played("forsale-solo", seed)).margin_loss.sum() for seed in range(2)]
    entered(real_game("furnace-plain", at_table=True))  # which cannot be reviewed
    if not threads:
        request.getfixturevalue("no_threads")
    history = fw.history()
    assert history.habits.chart.chart is None and not history.habits.status.value
    habits = on_screen(history)
    assert bars(habits) == [(1, round(solos[0])), (2, round(solos[1]))] and not habits.status.value
    assert habits.chart.chart.title == f"You gave away {sum(solos) / 2:.0f} money a game in your last 2 games"
    assert [kind for _, kind in habits.kind.options] == ["forsale-solo", "forsale-duel"]
    habits.kind.value = "forsale-duel"
    history.refresh()
    habits.background.wait()
    assert bars(habits) == [(1, round(duel.margin_loss[duel.seat == "p2"].sum()))]
    habits.offer.click()
    history.board.background.wait()
    assert type(history.board) is Mistakes and history.board.puzzle.view.game == "forsale-duel"


def test_in_the_app_a_reload_stays_on_the_practice_that_was_offered():
    played("forsale-solo", 0)
    (app := fw.app()).menu.click("page:history")
    on_screen(app.page).offer.click()
    app.page.background.wait()
    (again := fw.app())._arrive(app.address.path, {})
    again.page.background.wait()
    assert isinstance(again.page, Mistakes) and again.page.game == "forsale-solo"


def test_kept_reviews_are_used_and_a_deleted_game_leaves_the_chart(monkeypatch):
    for seed in range(3):
        played("forsale-solo", seed)
    before = bars(on_screen(fw.history()))
    monkeypatch.setattr(reviews, "_recalled", None)
    move_game(saved_games()[0][0].game_id, deleted=True)
    monkeypatch.setattr("forsale_widgets.home.habits.MOST_GAMES", 1)
    habits = on_screen(fw.history())
    assert bars(habits) == before[1:2] and "Only your last" in habits.status.value


def test_in_furnace_the_drill_is_of_the_principle_that_would_have_saved_most():
    state, gains = played("furnace-solo", 2), Counter()
    habits = on_screen(history := fw.history())
    with pytest.raises(StopIteration) as kept:  # at once, since it is in the cache
        next(reviews.remembered_review(state, None))
    for made in kept.value.value:
        gains[made.line] += made.line_gain
    [(key, money)] = gains.most_common(1)
    title = next(line.title for line in CARDS["furnace-solo"].lines if line.key == key)
    assert f"“{title}” would have saved most: {money:.0f} money." in unescape(habits.words.value)
    assert habits.offer.description == "Drill that principle"
    habits.offer.click()
    assert history.board.principle == key
    history.close()

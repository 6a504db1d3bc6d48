"""The companion: real games entered tap by tap, and steps that can be followed."""

import random
import re

import pytest
from beside_box import enter, entered, onward, play_on, real_game, reloaded, tap
from clicking import drawer

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.art.furnace.companies import capitalist_tile
from forsale_furnace.rules.furnace.pieces import CAPITALISTS
from forsale_furnace.storage.saves import saved_games
from forsale_widgets.boards.screen import Drawer

ROW = ("C01", "C17", "C08", "C30", "C22", "C33")


def position(state):
    return state.but(history=(), events=())


def at_the_first_row():
    return tap(fw.companion(seed=1, capitalists="none"), "enter:S1", "enter:S2")


def at_a_checklist():
    return entered(real_game("furnace-plain", at_table=True), lambda state: state.round == 2)


@pytest.mark.parametrize("case", ["solo-win", "furnace-extra-disc-v-rerun", "furnace-other-rulings"])
def test_a_real_game_is_entered_with_ones_own_dice(case):
    real = real_game(case)
    assert position(entered(real).state) == position(real)


def test_a_program_still_gives_every_move_itself():
    for real in real_game("solo-win"), real_game("furnace-plain", at_table=True):
        board = fw.companion(real.game, own_dice=True, **real.options.named())
        for turn in real.history:
            board.play(turn.move)
        assert board.state == real


def test_undo_goes_back_at_once_in_the_record_of_a_finished_game():
    board = fw.board(entered(real_game("solo-win")).record)
    board.undo()
    assert (board.state.awaits, board.state.round) == ("play", 9)


def test_the_automa_is_run_in_full_while_the_player_produces_on_the_table():
    real, steps = real_game("furnace-plain"), []
    entered(
        real_game("furnace-plain", at_table=True),
        lambda state: state.awaits == "money",
        lambda board: steps.extend(board.table.choices.lines),
    )
    assert sum(step.count("Put the automa's") for step in steps) == 16
    assert "The automa now has 120 money" in steps[-1]
    resumed = fw.companion()
    resumed.table.click("offer:accept")
    tap(resumed, *(f"button:{key}" for key in ("go-on", "digit:5", "digit:4", "delete", "digit:3", "enter")))
    assert (resumed.state.scores, resumed.state.automa) == (real.scores, real.automa)
    assert [saved.finished for saved in saved_games()[0]] == [True]


@pytest.mark.parametrize("case", ["furnace-plain", "furnace-unbound-v-extra-disc", "furnace-partial-sale"])
def test_whoever_follows_the_steps_has_the_automas_true_stock(case):
    stock = {"money": 0, "resources": 0}

    def follow(board):
        for step in board.table.choices.lines:
            for goods in re.findall(r"(?:[Gg]ive the automa|give it) ([^.]*)\.", step):
                for number, kind in re.findall(r"(\d+) (\w+)", goods):
                    stock["money" if kind == "money" else "resources"] += int(number)
            stock["resources"] -= sum(map(int, re.findall(r"[Tt]ake any (\d+)", step)))
        assert stock == {"money": board.state.automa.stock.money, "resources": board.state.automa.stock.resources}
        assert len(board.table.choices.lines) <= 11

    entered(real_game(case, at_table=True), each=follow)
    assert stock["money"] > 30


def test_a_card_that_is_resolved_goes_by_its_disc_and_its_picture():
    board = at_a_checklist()
    ends = [event for event in board.state.events if event.kind == "win-company"]
    steps = {tick.art.label.split()[1].rstrip("."): tick.caption for tick in board.table.choices.ticks if tick.art}
    assert len(steps) >= 4
    for end in (end for end in ends if end.card in steps):
        whose = "your" if end.seat == "player" else f"the {end.seat}'s"
        assert steps[end.card].startswith(f"Card with {whose} {end.disc}:")
    assert {end.card for end in ends if end.seat != "dummy"} <= set(steps)
    assert "the marker, a coin from the supply" in board.table.choices.lines[-1]


def test_the_steps_say_what_to_do_with_the_pieces():
    board = tap(fw.companion("forsale-solo"), "enter:28", "enter:4", "enter:17", "property:28")
    assert board.table.choices.lines == [
        "Take property 28, and pay 4 coins.",
        "Give the dummy property 17.",
        "Discard property 4.",
        "Add a coin from the supply to the dummy's bid, making 4.",
    ]
    tap(board, "enter:17")
    assert "already, in buying round 1" in board.table.notice


@pytest.mark.parametrize("own_dice", [False, True])
def test_only_whoever_flips_has_to_shuffle(own_dice):
    board, rng, steps = fw.companion("forsale-solo", own_dice=own_dice, seed=1), random.Random(1), set()
    play_on(board, rng, lambda state: state.round == 2)
    while board.state.to_move:
        onward(board, rng)
        steps.update(board.table.choices.lines)
    assert any("Shuffle" in step for step in steps) == own_dice
    assert any("face up, in order" in step for step in steps) != own_dice


@pytest.mark.parametrize("own_dice", [False, True])
@pytest.mark.parametrize("game", ["forsale-solo", "furnace-solo"])
def test_any_taps_lead_to_the_end_and_no_question_has_one_answer(game, own_dice):
    board, rng = fw.companion(game, own_dice=own_dice, seed=1), random.Random(1)
    while state := board.state.to_move and board.state:
        draws = (state.sample_chance(random.Random(n)) for n in range(30))
        assert len(state.legal_moves() or {position(state.play(move)) for move in draws}) > 1
        onward(board, rng)
    assert {"roll", "flip"} & {turn.move.verb for turn in board.state.history}
    board.undo()
    board.undo()
    assert board.state.awaits in ("cheques", "play", "bid", "roll", "draw", "money")
    assert (board.state.phase, board.state.round) != ("selling", 10)


def test_a_card_that_is_taken_back_leaves_the_others_in_their_places():
    board = tap(at_the_first_row(), "enter:C01", "enter:C02", "enter:C08", "enter:C30", "entered:1")
    assert "second company" in board.table.choices.prompt
    tap(board, "enter:C17", "enter:C22", "enter:C33")
    assert tuple(lot.card for lot in board.state.row) == ROW


def test_undo_takes_back_one_tap_also_the_last_of_a_row():
    board = tap(at_the_first_row(), *(f"enter:{card}" for card in (*ROW[:5], "C36")))
    board.toolbar.undo.click()
    assert board.table.choices.lines[0].startswith("Take off the row: the")
    tap(board, "entered:2")
    board.toolbar.undo.click()
    tap(board, "enter:C33")
    assert tuple(lot.card for lot in board.state.row) == ROW


def test_a_wrong_entry_is_undone():
    board = tap(fw.companion("forsale-solo"), "enter:1", "enter:2", "entered:0", "enter:3")
    board.toolbar.undo.click()
    tap(board, "enter:4", "enter:5")
    assert board.state.properties == (2, 4, 5)
    board.toolbar.undo.click()
    assert board.state.history == ()


@pytest.mark.parametrize("way_back", [lambda board: tap(board, "button:steps"), lambda board: board.undo()])
def test_steps_that_were_skipped_come_back_with_their_ticks(way_back):
    board = tap(at_a_checklist(), "step:0", "step:2", "step:3", "step:3")
    state, ticks = board.state, [(tick.caption, tick.look) for tick in board.table.choices.ticks]
    tap(board, "button:go-on")
    assert not board.table.choices.lines
    way_back(board)
    assert (board.state, [(tick.caption, tick.look) for tick in board.table.choices.ticks]) == (state, ticks)
    assert [n for n, (_, look) in enumerate(ticks) if look] == [0, 2]


@pytest.mark.parametrize("game", ["forsale-solo", "furnace-solo"])
def test_a_reload_after_any_tap_shows_the_same_screen(game):
    board, rng = fw.companion(game, seed=1), random.Random(2)
    while board.state.round < 3:
        keys = [key for key in board.table.choices.by_key() if key.startswith(("step:", "entered:"))]
        tap(board, rng.choice(keys)) if keys and rng.random() < 0.3 else onward(board, rng)
        if rng.random() < 0.1:
            board.undo()
        if saved_games()[0] and board.state.awaits != "bid":
            shown, (board, old) = board.table.html, (reloaded(), board)
            assert board.table.html.partition("ff-journal")[0] == shown.partition("ff-journal")[0]
            old.close()
    assert len(saved_games()[0]) == 1


@pytest.mark.parametrize("place", ["", "[", '{"moves": 2}', '{"moves": 1, "steps": [], "ticked": 1}', "null"])
def test_a_place_that_does_not_fit_is_passed_over(place):
    board = tap(at_the_first_row(), "enter:C01")
    session = board.model.line.session
    session.place = place
    board.model.line.begin(session)
    assert (board.model.screen.picked, len(board.table.choices.lines)) == ((), 2)


def test_the_short_way_takes_ten_taps_a_round_and_no_ticks():
    tap(at_a_checklist(), "button:short")
    board, rounds = tap(fw.companion(seed=1, capitalists="none"), "enter:S1", "enter:S2"), []
    while board.state.awaits != "money":
        rounds.append(board.state.round)
        open_ = (key for key, choice in board.table.choices.pieces.items() if not (choice.refusal or choice.badge))
        tap(board, next(key for key in open_ if key.startswith(("enter:", "slot:"))))
        assert not board.table.choices.ticks
        if board.state.round != rounds[-1]:
            assert f"automa now has {board.state.scores['automa']} money" in board.table.choices.lines[-1]
    assert max(map(rounds.count, rounds)) == 10
    drawer(board, Drawer.SETTINGS).short.value = False
    assert sum("is the automa's, as its" in line for line in board.table.choices.lines) == len(
        board.model.line.session.states[board.model.line.last_seen_ply].automa.cards[1:]
    )


def test_the_discs_are_given_back_also_when_the_kit_tracks_production():
    steps = []
    entered(real_game("furnace-plain"), each=lambda board: steps.extend(board.table.choices.lines))
    assert steps.count("Give the discs back.") == 4


def test_a_tick_on_a_stale_page_does_not_set_the_game_back():
    first, stale = at_a_checklist(), reloaded()
    play_on(first, random.Random(1), lambda state: state.round == 3)
    assert "another page" in tap(stale, "step:0").model.line.offer.words
    assert [saved.stage.round for saved in saved_games()[0]] == [3]


def test_the_last_count_is_the_result():
    real = real_game("furnace-plain", at_table=True)
    board = tap(entered(real, lambda state: state.awaits == "money"), "button:go-on", "button:enter")
    assert board.state.awaits == "money" and "number first" in board.table.notice
    for money in 13, 131, 0:
        enter(board, ff.Move("money", (money,)))
        assert [(row["score"], row["won"]) for row in fw.history().results] == [(money, money == 131)]
        assert len(saved_games()[0]) == 1
        board = reloaded()
        board.undo()


def test_a_correction_from_far_back_is_the_result_and_a_retry_is_not():
    board = play_on(fw.companion("forsale-solo", seed=1), random.Random(1))
    for _ in range(8):
        board.undo()
    corrected = play_on(board, random.Random(2)).state
    board.model.line.go_to(3)
    retried = play_on(board, random.Random(3)).state
    assert len({tuple(saved.scores.values()) for saved in saved_games()[0]}) == 3 and retried != corrected
    assert [(row["score"], row["rival_score"]) for row in fw.history().results] == [tuple(corrected.scores.values())]


def test_a_look_at_a_finished_game_does_not_save_it_again():
    entered(real_game("furnace-plain", at_table=True))
    [saved], board = saved_games()[0], reloaded()
    board.undo()
    board.redo()
    tap(board, "corner", "button:cancel")
    assert saved_games()[0] == [saved]


def test_each_capitalists_tile_says_what_it_does():
    assert len({tuple(re.findall(r">([^<]+)</text>", capitalist_tile(name).body)[1:]) for name in CAPITALISTS}) == 5


def test_the_duel_has_no_companion():
    with pytest.raises(ff.OptionError, match="furnace-solo or forsale-solo"):
        fw.companion("forsale-duel")


def test_a_record_from_the_table_opens_as_a_companion_on_any_board():
    board = fw.board("game furnace-solo\nset production table")
    assert "enter:S1" in board.table.choices.pieces

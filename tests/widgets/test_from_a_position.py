"""A game that starts from a position: its tables, charts and story, its board, its companion and its saves."""

import json
import random
import re

import pytest
from beside_box import mend, play_on, ply_of, reloaded, tap
from clicking import click_on, upload
from cut_games import AT_TABLE, BASE, DUEL, FURNACE, POSITIONS, SOLO, cut, played_out

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.analysis import rows
from forsale_furnace.art import scene_of
from forsale_furnace.art.side_by_side import side_by_side
from forsale_furnace.cli import main
from forsale_furnace.coach.story import story
from forsale_furnace.rules.games import GAMES
from forsale_furnace.rules.names import NAMES
from forsale_furnace.storage import backup
from forsale_furnace.storage.saves import saved_games, saves_folder
from forsale_widgets.boards.board import Board
from forsale_widgets.boards.coaching import CoachRequest
from forsale_widgets.boards.model import BoardModel
from forsale_widgets.boards.saved import describe
from forsale_widgets.boards.session import Session, seated
from forsale_widgets.practice.solved import digest

each_position = pytest.mark.parametrize("record", POSITIONS.values(), ids=POSITIONS)


def opened(record, dice=None):
    """A board on which the game from this position is the user's own."""
    state = ff.read_record(record)
    return Board(BoardModel(Session(state, 1, seated(state), dice)))


def lines(board):
    return list(board.table.choices.lines)


def words(chart, part):
    return " ".join(chart.title[part])


@pytest.mark.parametrize("game", GAMES)
def test_the_sums_add_up_and_the_story_has_its_length_wherever_a_game_is_cut(game):
    whole = played_out(ff.new_game(game))
    for at in random.Random(1).sample(whole.positions()[5:], 8):
        end = cut(at)
        for turn in whole.history[len(at.history) :]:
            end = end.play(turn.move)
        for seat, score in end.scores.items():
            money, held = rows.where(rows.ledger(end), seat=seat, goods="money"), end.root.scores[seat]
            assert sum(rows.column(money, "amount")) == score
            assert sum(rows.column(rows.where(money, cause="held"), "amount")) == held
            assert (
                sum(row["gained"] - row["paid"] for row in rows.where(rows.flows(end), seat=seat, goods="money"))
                == score
            )
            by_round = rows.where(rows.rounds(end), seat=seat)
            assert held + sum(rows.column(by_round, "income")) == by_round[-1]["score"] == score
        seat = end.deciders[0]
        sales = rows.where(rows.flows(end), seat=seat, step="sale", goods="money")
        assert sum(rows.column(rows.where(rows.cards(end), seat=seat), "income")) == sum(rows.column(sales, "gained"))
        assert not rows.where(rows.ledger(end), cause="start")
        assert 3 <= len(story(end, seat, [])) <= 8


def test_the_tables_take_the_coins_the_gap_and_the_cards_from_the_position():
    assert rows.column(rows.bids(SOLO + "high"), "coins") == [4]
    assert rows.column(rows.bids(BASE + "pass"), "gap") == [5, 5, 5]
    assert [(row["card"], row["round"]) for row in rows.where(rows.cards(SOLO + "high"), seat="player")] == [
        (12, 0),
        (28, 0),
        (27, 3),
    ]
    assert {row["card"] for row in rows.ledger(DUEL)} == {None}


@each_position
def test_the_charts_show_what_was_held_and_claim_only_the_part_played(record):
    root, end = ff.read_record(record), played_out(record)
    for state in root, end:
        assert "Money held at the position" in words(income := fw.charts.income(state), "subtitle")
        assert '"round": "Held"' in json.dumps(income.to_dict())
        assert "in: held" in (flows := fw.charts.flows(state)).description and "in: start" not in flows.description
        assert "position" in words(flows, "text") and "position" in words(fw.charts.bids(end), "text")


def test_the_automas_money_and_resources_of_before_are_no_part_of_what_it_made():
    end = played_out(FURNACE)
    money = end.scores["automa"] - 31
    gathered = sum(
        end.kept("automa", e.gained).mixed for turn in end.history for e in turn.events if e.seat == "automa"
    )
    title = words(fw.charts.flows(end), "text")
    assert f"gathered {gathered} resources" in title and title.endswith(f"for {money} money")
    first, *told = (sentence.words for sentence in story(end, "player"))
    assert first == "This story starts at a position in round 3, where you had 14 money against 31."
    assert any(f"Since the position the automa earned {money} money" in sentence for sentence in told)


def test_the_story_blames_nobody_for_a_pile_that_lay_there():
    told = " ".join(sentence.words for sentence in story(played_out(FURNACE.replace("1 token", "50 oil")), "player"))
    assert "piled up oil" not in told and re.search(r"[45]\d oil", told)


def test_show_why_draws_a_seat_that_had_passed_before_the_position():
    root = ff.read_record(BASE)
    moves = root.legal_moves()[:2]
    scene = side_by_side(root, moves, [(played_out(root.play(move)), 0.0) for move in moves], NAMES)
    assert "had passed" in scene.rows[0][0].groups[0][1].art.label


def test_replay_begins_with_the_position(tmp_path, capsys):
    (path := tmp_path / "game.txt").write_text(SOLO + "high")
    main(["replay", str(path)])
    told = capsys.readouterr().out
    assert "The position" in told and "held 9 coins" in told and "Set-up" not in told


def test_only_discs_placed_since_the_position_are_ringed():
    def rings(state):
        return sum(piece.art.body.count("ff-ring") for piece in scene_of(state).rows[1][0].groups[0])

    root = ff.read_record(FURNACE)
    assert rings(root) == 0 and rings(root.play("bid 3 on 3").play("roll 4")) == 1


@each_position
def test_a_board_goes_back_to_its_root_and_a_new_game_to_the_set_up(record):
    board = click_on(opened(record), random.Random(1), clicks=6)
    last, root = board.state, ff.read_record(record)
    assert board.table.scene.remark == ("Built-in deck" if board.model.line.has_deck else "Position")
    while board.model.undo_action:
        board.undo()
    assert board.state.root == root and not any(turn.seat == board.state.turn for turn in board.state.history)
    while board.model.line.session.can_redo:
        board.redo()
    assert board.state == last == ff.read_record(board.record) == reloaded().state
    board.model.screen.show(0)
    assert not any(turn.seat == board.state.turn for turn in tap(board, "button:play-on").state.history)
    board.new_game()
    assert not board.state.is_from_position and board.state.options == root.options


def test_a_game_from_a_position_is_listed_as_such_and_is_no_result():
    for _ in range(4):
        board = click_on(fw.board(SOLO), random.Random(1))
        assert not board.model.line.offer or "Play as" not in board.model.line.offer.caption
    (saves_folder() / "typed.txt").write_text(SOLO.upper())
    saves, history = saved_games()[0], fw.history()
    assert len(saves) == 5 and all("from a position" in describe(saved) and not saved.level for saved in saves)
    listed = [choice.detail for key, choice in history.table.choices.pieces.items() if key.startswith("game:")]
    assert len(listed) == 5 and all("from a position" in detail for detail in listed)
    assert history.results == [] and not history.habits._played


def test_a_board_offers_to_resume_only_a_game_with_its_own_root():
    fw.board("forsale-solo", seed=1).play("low")
    opened(SOLO).play("low")
    assert "from a position" not in fw.board("forsale-solo").model.line.offer.words
    assert "from a position" in opened(SOLO).model.line.offer.words
    assert opened(SOLO.replace("coins 9", "coins 8")).model.line.offer is None


def test_games_with_one_seed_and_different_roots_stay_apart():
    other = SOLO.replace("coins 9", "coins 8")
    (board := opened(SOLO)).play("low")
    first = board.model.line.session.game_id
    upload(board, f"seed 1\n{other}")
    assert board.model.line.session.game_id != first
    upload(board, f"seed 1\n{SOLO}")
    assert board.model.line.session.game_id == first
    assert backup.upload(f"seed 1\n{other}low\n".encode()) == ["Games added: 1."]
    assert "here already" in backup.upload(f"seed 1\n{SOLO}low\n".encode())[0]
    assert digest(ff.read_record(SOLO)) != digest(ff.read_record(other))
    assert digest(ff.new_game("forsale-solo").play("deal 4 17 28")) == "3220901a61d782311cbd"


def test_the_zip_brings_a_game_from_a_position_to_another_folder(monkeypatch, tmp_path):
    board = click_on(opened(FURNACE), random.Random(1), clicks=4)
    content, _ = backup.download()
    monkeypatch.setenv("FORSALE_FURNACE_DATA", str(tmp_path / "other"))
    backup.upload(content)
    assert saved_games()[0][0].is_from_position and reloaded().state == board.state


@pytest.mark.parametrize("record", [SOLO, FURNACE, AT_TABLE])
@pytest.mark.parametrize("dice", ["kit", "own"])
def test_a_companion_has_no_step_for_what_lay_there_and_plays_to_the_end(record, dice):
    board = opened(record, dice)
    assert not board.model.screen.steps.listed
    play_on(board, random.Random(2))
    assert reloaded().state == board.state and board.state.root == ff.read_record(record)
    while board.model.undo_action:
        board.undo()
    assert board.state == board.state.root and board.alert == ""


def test_a_companion_puts_back_to_the_position():
    board = opened(SOLO, "kit")
    board.play("high")
    board.undo()
    assert lines(board)[1:] == [
        "Face up in the middle: property 4, property 18 and property 27.",
        "You should have 9 coins.",
        "The dummy's bid should be 4.",
    ]


def test_a_card_of_the_position_is_refused_and_a_forgotten_one_may_come_up():
    board = opened(SOLO + "high", "kit")
    refusals = {n: board.table.choices.pieces[f"enter:{n}"].refusal for n in (1, 2, 12, 27)}
    assert not refusals.pop(2) and all("in the position that this game started from" in r for r in refusals.values())


def test_the_coach_beside_a_real_box_knows_the_upgrades_of_the_position():
    board = opened(AT_TABLE, "kit")
    board.model.coach.ask(CoachRequest())
    assert tap(board, "own:C17").model.coach.position.player.upgraded == {"C03", "C17"}


def test_full_steps_lay_out_the_companies_that_the_automa_held():
    model = opened(AT_TABLE, "kit").model
    for short in True, False:
        model.prefer(model.screen.pace, tutor=False, short=short)
    assert [step.card for step in model.screen.steps.listed if step.card] == ["C04", "C09", "C10"]


@pytest.mark.parametrize("record", [FURNACE, AT_TABLE])
def test_a_mend_and_a_mended_card_replay_from_the_root(record):
    board = play_on(opened(record, "own"), random.Random(3), lambda state: state.round == 4 and state.awaits == "bid")
    old, ply = board.state, ply_of(board.state, "row")
    free = next(card for card in old.deck.companies if card not in old.dealt)
    board.table.click("button:go-on")
    tap(mend(board, ply, 0), f"enter:{free}")
    assert (board.state.row[0].card, board.state.root, board.state.player) == (free, old.root, old.player)
    assert "All later moves stand" in board.model.line.offer.words
    board.model.mend_card(card := old.deck["C04"]._replace(id=old.row[0].card))
    assert board.state.deck[card.id] == card and len(board.state.history) == len(old.history)
    assert ff.read_record(board.record) == board.state

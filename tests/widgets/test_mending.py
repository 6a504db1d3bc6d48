"""Replacing an entry where it stands, and what the companion then says to put back."""

import random
import re
from dataclasses import replace

import pytest
from beside_box import enter, entered, mend, onward, play_on, ply_of, real_game, reloaded, tap

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.rules.wording import ordinal
from forsale_furnace.storage.saves import saved_games


def lines(board):
    return list(board.table.choices.lines)


def solo(*moves, **settings):
    board = fw.companion("forsale-solo", seed=1, **settings)
    for move in moves:
        board.play(move)
    return board


def slipped(real, right, wrong):
    """The game as it is entered with one card taken for another."""
    text = re.sub(rf"\b({right}|{wrong})\b", lambda found: wrong if found[0] == right else right, ff.write_record(real))
    return ff.read_record(text)


@pytest.mark.parametrize("at_table", [True, False])
def test_a_company_of_an_earlier_round_is_replaced_and_every_later_move_stands(at_table):
    real = real_game("furnace-plain", at_table)
    won, ply = real.player.cards[1], ply_of(real, "row")
    other = next(card for card in real.deck.companies if card not in real.dealt)
    if not at_table:  # a twin of the card, so that the same production is legal
        deck = real.deck.with_card(real.deck[won]._replace(id=other))
        real = ff.read_record(ff.write_record(real.but(options=replace(real.options, deck=deck))))
    board = entered(slipped(real, won, other))
    tap(mend(board, ply, real.history[ply].move.names.index(won)), f"enter:{won}")
    assert (board.state.scores, board.state.player, board.state.automa) == (real.scores, real.player, real.automa)
    assert "All later moves stand" in board.model.line.offer.words
    assert [(row["score"], row["rival_score"]) for row in fw.history().results] == [tuple(real.scores.values())]


def test_two_companies_in_the_wrong_order_change_places_and_the_discs_stay():
    board = entered(real_game("furnace-plain", at_table=True), lambda state: state.awaits == "bid")
    first, second, *others = board.state.row
    tap(mend(board, ply_of(board.state, "row"), 0), "entered:1", f"enter:{second.card}", f"enter:{first.card}")
    assert board.state.row == (first._replace(card=second.card), second._replace(card=first.card), *others)


def test_a_property_that_has_come_up_already_is_mended_and_the_entry_goes_on():
    board = solo("deal 4 17 28", "middle", "deal 1 2 3", "low")
    tap(board, "enter:9", "enter:17")
    tap(mend(board, 0, 1), "enter:18")
    assert board.state.holding("player").hand == (1, 18)
    assert not any("18" in line or "17" in line for line in lines(board))
    assert tap(board, "enter:17", "enter:30").state.properties == (9, 17, 30)


def test_a_slip_that_shows_only_in_the_last_round_is_mended_there():
    real = real_game("solo-win")
    first, last = (real.history[ply_of(real, "deal", n)].move.numbers for n in (0, 9))
    moves = [turn.move for turn in real.history[:18]]
    moves[0] = ff.Move("deal", (last[0], *first[1:]))
    board = fw.companion("forsale-solo", own_dice=True)
    for move in moves[:-1]:
        board.play(move)
    enter(board, moves[-1])
    assert f"{first[0]}" in next(line for line in lines(board) if "last properties" in line)
    tap(mend(board, 18, board.state.properties.index(first[0])), f"enter:{last[0]}")
    assert board.state.history == real.history[:19]
    assert "buying round 1 too" in board.model.line.offer.words


def test_a_cheque_changes_places_only_when_no_copy_is_left():
    real = real_game("solo-win")
    board = entered(real, lambda state: state.phase == "selling")
    for cheques in "cheques 7 7 9", "cheques 2 3 9":
        board.play(cheques)
        board.play(board.state.legal_moves()[0])
        board.play(board.state.seeded_chance(1))
    ply = ply_of(board.state, "cheques", 1)
    tap(mend(board, ply, 0), "enter:4")
    tap(mend(board, ply, 0), "enter:7")
    dealt = [str(turn.move) for turn in board.state.history if turn.move.verb == "cheques"]
    assert dealt == ["cheques 3 7 9", "cheques 4 7 9"]


def test_a_move_that_no_longer_fits_is_named_and_asked_for_again_while_the_later_ones_wait():
    board = solo("deal 1 2 3", "low", "deal 4 5 6", "high", "deal 7 8 9", "low", "deal 10 11 12", coins=8)
    before = board.state
    tap(mend(board, 1), "property:3")
    assert board.state == before == reloaded().state and "buying round 2" in board.table.choices.lead
    tap(board, "property:4")
    moves = [str(turn.move) for turn in board.state.history]
    assert moves[:7] == ["deal 1 2 3", "high", "deal 4 5 6", "low", "deal 7 8 9", "low", "deal 10 11 12"]
    assert "“took the highest” in buying round 2" in board.model.line.offer.words


def test_a_mend_can_be_cancelled_or_taken_back():
    board = solo("deal 4 17 28", "middle", "deal 1 2 3", "low")
    before = tap(board, "enter:9").state
    tap(mend(board, 1), "button:cancel", "button:cancel")
    assert (board.state, board.model.screen.picked[0]) == (before, 9)
    tap(mend(board, 1), "property:28")
    assert lines(board)[:2] == ["With you: property 1 and property 28.", "With the dummy: property 3 and property 17."]
    board.undo()
    assert "17" in lines(board)[0] and "28" in lines(board)[1]
    assert (board.state, reloaded().state, board.model.screen.picked[0]) == (before, before, 9)


def standard_furnace():
    board = fw.companion(seed=1)
    for move in "startups S1 S2", "capitalists rerun bonus", "row C01 C17 C08 C30 C22 C33":
        board.play(move)
    while board.state.round == 1:
        board.play(max(board.state.legal_moves(), key=lambda move: (move.numbers[0], -move.numbers[1])))
    return board


def test_a_mend_that_moves_nothing_keeps_the_steps_and_their_ticks():
    board = tap(standard_furnace(), "step:0", "step:3")
    steps = lines(board)
    tap(mend(board, 0, 0), "enter:S3")
    assert lines(board) == steps and [n for n, tick in enumerate(board.table.choices.ticks) if tick.look] == [0, 3]


def test_a_mend_amid_the_steps_says_where_all_belongs_and_has_nothing_done_twice():
    board = tap(mend(tap(standard_furnace(), "step:0", "step:3"), 2, 0), "enter:C27")
    said = lines(board)
    assert sum("card of round 1" in line for line in said) == 6 and not any("Give the automa" in line for line in said)
    assert f"should have {board.state.scores['automa']} money" in said[-1]


def test_upgrades_and_the_marker_are_named_when_other_cards_take_their_places():
    board = tap(standard_furnace(), "button:go-on")
    before = board.state
    said = " ".join(lines(tap(mend(board, ply_of(before, "bid")), "slot:6")))
    assert before.automa.upgraded != board.state.automa.upgraded and before.marker != board.state.marker
    assert "only these are upgraded" in said and "marker" in said


def test_a_mended_cheque_that_changes_the_order_changes_hands():
    board = entered(real_game("solo-win"), lambda state: state.phase == "selling")
    board.play("cheques 2 8 12", board.state.play("cheques 2 8 12").legal_moves()[0])
    board.play(ff.Move("flip", board.state.holding("dummy").hand[-2:]))
    board.play("cheques 3 4 5")
    tap(mend(board, ply_of(board.state, "cheques"), 0), "enter:15")
    assert lines(board) == ["With you: cheque 8.", "With the dummy: cheque 15.", "With the discards: cheque 12."]


def test_an_undo_says_what_to_put_back_and_no_old_step():
    board = solo("deal 1 2 3", "low", "deal 4 17 28", "high")
    board.undo()
    assert lines(board)[1:] == [
        "Face up in the middle: property 4, property 17 and property 28.",
        "You should have 16 coins.",
        "The dummy's bid should be 2.",
    ]
    board.undo()
    board.undo()
    assert "Face up in the middle: property 1, property 2 and property 3." in lines(board)
    assert "Back on top of the deck: property 4, property 17 and property 28." in lines(board)
    assert lines(reloaded()) == lines(board) and "Put the table right" in board.table.html


def test_an_undo_in_furnace_takes_discs_off_or_lays_the_row_again():
    real = real_game("furnace-plain", at_table=True)
    board = entered(real, lambda state: len(state.history) > ply_of(real, "bid"))
    disc, slot = board.state.history[-1].move.numbers
    board.undo()
    assert lines(board) == [f"Take off the row: your {disc} on the {ordinal(slot)} card."]
    board = entered(real, lambda state: state.round == 3)
    board.undo()
    said = " ".join(lines(board))
    assert [tick.art.label.split()[1] for tick in board.table.choices.ticks if tick.art] == [
        f"{lot.card}." for lot in board.state.row
    ]
    assert len(re.findall(r"(?:your|automa's|dummy's) \d", said)) == 11
    assert "your own compensation and production of round 2" in said
    assert f"The automa should have {board.state.scores['automa']} money" in said


def follow(table, said):
    """Moves For Sale's cards as the sentences say. `table` has each property's place."""
    for line in said:
        for card in re.findall(r"property (\d+)", line):
            table[int(card)] = line.partition(":")[0]
    return table


def places(state):
    held = {"With you": state.holding("player").hand, "With the dummy": state.holding("dummy").hand}
    held |= {"Face up in the middle": state.properties, "Back on top of the deck": state.unseen_properties}
    return dict.fromkeys(range(1, 31), "With the discards") | {c: at for at, cards in held.items() for c in cards}


@pytest.mark.parametrize("seed", range(6))
def test_the_table_ends_up_right_whichever_lists_were_carried_out_on_the_way(seed):
    rng = random.Random(seed)
    board = play_on(solo(), rng, lambda state: (state.phase, state.round, state.awaits) == ("selling", 3, "play"))
    table = places(board.state)
    for _ in range(rng.randrange(3, 12)):
        board.undo()
        if rng.random() < 0.5:
            follow(table, lines(board))
    while board.state.to_move == "chance" or rng.random() < 0.4:
        board.redo()
    assert follow(table, lines(board)) == places(board.state)


@pytest.mark.parametrize("own_dice", [False, True])
@pytest.mark.parametrize("options", [{"game": "forsale-solo"}, {}, {"production": "kit"}])
def test_any_mend_ends_in_a_sound_game_as_far_on_as_before(options, own_dice):
    board, rng = fw.companion(own_dice=own_dice, seed=2, **options), random.Random(3)
    for _ in range(12):
        for _ in range(rng.randrange(8, 20)):
            if board.state.to_move:
                onward(board, rng)
        before = tap(board, "corner").state
        for kinds in "round:", ("mend:", "move:"):
            tap(board, rng.choice([key for key in board.table.choices.pieces if key.startswith(kinds)]))
        while board.model.screen.mending:
            onward(board, rng)
        state = board.state
        assert ff.read_record(board.record) == state == saved_games()[0][0].open().state
        entries = [[turn.move.verb for turn in s.history if turn.move.verb in ("row", "deal")] for s in (before, state)]
        assert entries[0] == entries[1][: len(entries[0])]
        assert before.to_move or state.to_move is None or state.phase == "production"  # with one more card to use
    assert len(saved_games()[0]) == 1

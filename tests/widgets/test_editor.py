"""The editor of positions."""

import json
import random
from pathlib import Path
from statistics import median

import pytest
from clicking import drawer
from editing import forsale_taps, furnace_taps
from furnace_decks import random_deck

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.rules.event import Goods
from forsale_furnace.rules.games import GAMES
from forsale_furnace.rules.position import POSITIONS
from forsale_furnace.storage.profile import profile_path, read_profile
from forsale_widgets.boards.screen import Drawer


def decisions(game, seed=5, player="steady", **options):
    state, bot = ff.new_game(game, **options), ff.bot(player, seed)
    while state.to_move:
        if POSITIONS[game].is_decision(state):
            yield state
        state = state.play(state.seeded_chance(seed) if state.to_move == "chance" else bot.choose(state))


def round_three(**options):
    """The second bid of round 3."""
    return [state for state in decisions("furnace-solo", **options) if (state.round, state.awaits) == (3, "bid")][1]


def tap(editor, *keys):
    for key in keys:
        assert not editor.table.choices.by_key()[key].refusal
        editor.table.click(key)
        assert editor.alert == ""
    return editor


def press(editor, caption):
    next(button for button in editor.children[1].children if button.description == caption).click()
    assert editor.alert == ""


def entered(state, **options):
    taps = furnace_taps if state.game == "furnace-solo" else forsale_taps
    editor = fw.position(state.game, seed=1, **options)
    press(editor, "Start afresh")
    return tap(editor, *taps(state))


def without_discards(state):
    lines = ff.write_record(state, history=False).splitlines()
    return [line for line in lines if not line.startswith("gone")]


@pytest.mark.parametrize(
    ("game", "options"), [*((game, {}) for game in GAMES), ("forsale-base", {"players": 6, "refund": "up"})]
)
def test_a_table_that_is_tapped_in_is_the_position(game, options):
    for state in random.Random(1).sample(list(decisions(game, **options)), 5):
        board = tap(entered(state, **options), "button:play").board
        assert without_discards(board.state.root) == without_discards(state)
        assert board.model.line.session.people == [state.turn]


def test_the_manual_has_the_taps_for_round_three():
    games = (decisions("furnace-solo", seed, "seasoned") for seed in range(50))
    taps = [len([*furnace_taps(s)]) for game in games for s in game if (s.round, s.awaits) == (3, "bid")]
    manual = (Path(__file__).parents[2] / "docs" / "companion.md").read_text(encoding="utf-8")
    assert f"{min(taps)} to {max(taps)} taps, with a median of {median(taps)}, over the {len(taps)} " in manual


def test_the_capitalists_set_the_option_and_a_deck_of_ones_own_is_used():
    deck = random_deck(random.Random(2))
    state = round_three(capitalists="player", deck=deck)
    assert tap(entered(state, deck=deck), "button:play").board.state.options == state.options


def test_the_table_says_what_is_missing_and_leads_to_it():
    editor = tap(fw.position("furnace-solo"), "enter:auction:auction round 2")
    press(editor, "The table")
    choices = editor.table.choices
    assert choices.lines == ["Your start-up is missing.", "Your resources and money are missing."]
    assert list(choices.buttons) == ["mend"] and choices.prompt.startswith("4 things")
    assert tap(editor, "button:mend").table.scene.stage == "Your cards"
    press(editor, "All steps")
    marked = [key for key, choice in editor.table.choices.pieces.items() if choice.badge]
    assert marked == ["step:player cards", "step:player has", "step:automa cards", "step:automa has"]


def test_it_says_how_many_discards_it_draws_and_a_remembered_one_stays_gone():
    state = round_three()
    gone = sorted(state.dealt - {*state.player.cards, *state.automa.cards, *(lot.card for lot in state.row)})
    editor = entered(state)
    assert editor.table.choices.note.startswith(f"{len(gone)} forgotten discards are drawn at random")
    press(editor, "All steps")
    tap(editor, "step:gone", f"enter:{gone[0]}", "button:next")
    assert editor.table.choices.note.startswith(f"{len(gone) - 1} forgotten")
    assert set(gone) & tap(editor, "button:play").board.state.dealt == {gone[0]}


def test_hidden_cards_are_drawn_by_the_seed_but_never_for_a_companion():
    state = list(decisions("forsale-solo"))[12]
    taps = list(forsale_taps(state))
    known = 2 + len(state.holding("player").hand) + 2

    def guessed():
        editor = fw.position("forsale-solo", seed=3)
        press(editor, "Start afresh")
        tap(editor, *taps[:known], "button:next", *taps[-6:])
        assert "hidden cards that you have not named are drawn at random" in editor.table.choices.note
        assert "real cards" in editor.table.choices.buttons["companion"].refusal
        board = tap(editor, "button:play").board
        assert "a random guess" in board.model.line.offer.words
        board.undo()  # back in the editor, what was drawn is not taken for known
        assert board.drawers[Drawer.POSITION].box.children[0].draft == editor.draft
        return board.state

    first = guessed()
    assert first == guessed() and first.holding("player") == state.holding("player")
    assert len(first.holding("dummy").hand) == 8 and first.holding("dummy") != state.holding("dummy")


def test_a_card_cannot_be_put_in_two_places_and_a_slip_keeps_the_others_in_theirs():
    state = round_three()
    editor = tap(fw.position(state), "slot:1")
    assert "among your cards" in editor.table.choices.pieces[f"enter:{state.player.cards[1]}"].refusal
    gone = editor.draft.position["gone"][0]
    board = tap(editor, "entered:2", f"enter:{gone}", "button:play").board
    assert board.state.row == (*state.row[:2], state.row[2]._replace(card=gone), *state.row[3:])


def test_a_wrong_disc_is_named_at_once_and_undo_takes_it_back():
    editor = tap(fw.position(round_three()), "disc:player:1")
    before, slot = editor.draft, editor.draft.position["dummy discs"][0].slot
    tap(editor, "tray:dummy:3", f"slot:{slot}")
    assert editor.table.choices.note == f"Two of the dummy's discs cannot be on card {slot}."
    press(editor, "Undo")
    assert editor.draft == before and editor.table.choices.note == ""


def test_a_reload_after_any_tap_loses_nothing():
    state = round_three()
    editor = fw.position("furnace-solo")
    for key in furnace_taps(state):
        tap(editor, key)
        again = fw.position("furnace-solo")
        assert (again.draft.table, again.table.scene.stage) == (editor.draft.table, editor.table.scene.stage)
    assert "you were setting up" in again.table.notice
    assert fw.position("forsale-solo").table.notice == fw.position(state).table.notice == ""
    press(again, "Start afresh")
    assert fw.position("furnace-solo").draft.table.player.cards == ()


@pytest.mark.parametrize("lines", [3, [""], ["position auction round 2", "player cards X9"], ["dummy discs 9 on 9"]])
def test_a_draft_that_does_not_open_gives_way_to_a_blank_one(lines):
    tap(fw.position("furnace-solo"), "enter:auction:auction round 2")
    profile = read_profile()
    next(iter(profile["positions"].values()))["lines"] = lines
    profile_path().write_text(json.dumps(profile))
    assert fw.position("furnace-solo").table.scene.stage == "The round"


@pytest.mark.parametrize("seed", range(12))
def test_no_run_of_taps_breaks_it(seed):
    rng, game = random.Random(seed), sorted(GAMES)[seed % 4]
    editor = fw.position(rng.choice([None, game, *[rng.choice(list(decisions(game)))] * 2]))
    for _ in range(60):
        keys = [key for key in editor.table.choices.by_key() if key not in ("button:hint", "button:companion")]
        if rng.random() < 0.25:
            press(editor, rng.choice(["All steps", "Previous step", "The table", "Undo"]))
        else:
            editor.table.click(rng.choice(keys))
        assert editor.alert == ""
        if editor.board:
            assert editor.board.state.is_from_position and editor.board.alert == ""
            break


def test_the_companion_carries_on_and_takes_a_card_that_was_thought_discarded():
    state = round_three().with_firm("player", stock=Goods(iron=3, money=9))
    board = tap(entered(state), "button:companion").board
    assert board.state.produces_at_table and board.model.line.session.dice == "kit"
    assert board.model.coach.counted.stock == Goods(iron=3) and board.state.player.upgraded == state.player.upgraded
    while board.state.awaits == "bid":
        board.play(board.state.legal_moves()[0])
    seen = {*state.player.cards, *state.automa.cards, *(lot.card for lot in state.row)}
    assert set(board.state.chance_pool()[0]) == set(state.deck.companies) - seen


def test_a_companions_position_asks_for_the_stock_that_the_kit_does_not_know():
    editor = fw.position(next(decisions("furnace-solo", production="table")))
    assert editor.table.choices.lines == ["Your resources and money are missing."]
    assert list(editor.table.choices.buttons) == ["mend", "companion"]
    board = tap(
        editor, "button:mend", "key:1", "key:2", "key:Delete", "held:money", "key:7", "button:next", "button:play"
    ).board
    assert board.state.player.stock == Goods(coal=1, money=7)


def test_a_board_opens_its_position_without_its_secret_and_keeps_its_game():
    sale = next(state for state in decisions("forsale-duel") if state.awaits == "play")
    board = fw.board(sale, seats=["seasoned", "person"], seed=1)
    playing = board.state
    drawer(board, Drawer.FILES).edit.click()
    [editor] = board.drawers[Drawer.POSITION].box.children
    assert editor.draft.table.holdings == sale.holdings != playing.holdings
    press(editor, "Back to the game")
    assert board.state == playing and board.model.screen.drawer is None
    drawer(board, Drawer.FILES).edit.click()
    [editor] = board.drawers[Drawer.POSITION].box.children
    tap(editor, "coins:p2", "enter:amount:20")
    editor.table.click("button:play")
    assert board.state.holding("p2").coins == 20 and board.model.line.session.people == ["p2"]
    board.undo()
    assert board.model.screen.drawer is Drawer.POSITION


@pytest.mark.compiled
def test_hint_asks_the_coach_about_the_position():
    state = list(decisions("forsale-duel"))[5]
    board = tap(fw.position(state), "button:hint").board
    board.background.wait()
    assert set(board.model.coach.advice.verdicts) == set(state.legal_moves())


def test_there_is_no_hint_while_a_rival_is_to_place():
    editor = tap(fw.position(next(decisions("furnace-solo"))), "slot:1", "button:next", "disc:player:1")
    placed = [key for key, choice in editor.table.choices.pieces.items() if "automa" in key and choice.tip]
    choices = tap(editor, *placed, "button:next").table.choices
    assert choices.prompt == "The position is whole, and it is the automa's turn."
    assert choices.buttons["hint"].refusal.startswith("A hint is for your own turn, and it is the automa's.")


def test_the_app_has_the_editor_at_an_address_and_its_game_at_another():
    app = fw.app()
    app.menu.click("companion:position")
    state = list(decisions("forsale-base", players=5))[3]
    tap(app.page, "start:forsale-base-5", *forsale_taps(state))
    app.address.arrive(app.address.path, {})
    app.page.table.click("button:play")
    assert app.address.path.startswith("game/") and without_discards(app.page.state) == without_discards(state)


def test_previous_step_goes_back_as_far_as_the_game_and_loses_nothing():
    editor = tap(fw.position(), "start:forsale-solo", "enter:buying:buying round 2", "enter:amount:9")
    for _ in range(4):
        press(editor, "Previous step")
    assert tap(editor, "start:forsale-solo").table.scene.stage == "The round"
    assert editor.draft.position["player coins"] == 9


def test_a_record_keeps_its_options():
    with pytest.raises(ff.OptionError, match="keeps its own options"):
        fw.position(ff.new_game("forsale-solo"), coins=3)

"""Share, and opening what it gives."""

import random
import re
import zlib
from base64 import b32encode
from pathlib import Path

import pytest
from clicking import click_on, drawer, moves_on_offer, upload

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.rules.games import GAMES
from forsale_furnace.storage import backup
from forsale_furnace.storage.links import LONGEST_CODE, fragment_of, shared_text, unpacked
from forsale_furnace.storage.own_deck import keep_deck, kept_deck
from forsale_furnace.storage.saves import saved_games
from forsale_widgets.boards.screen import Drawer
from forsale_widgets.common import links
from forsale_widgets.games.furnace.pickers import MendedCard
from forsale_widgets.table.choices import Choice

ROOT = Path(__file__).parents[2]
SITE = "https://example.org/kit/"
QUESTION = 'Is <b>$x$</b> & *this*, "C17" #1; 高い？'
PROBLEM = re.search(r"```text\n(.*?)```", (ROOT / "docs/teaching.md").read_text("utf-8"), re.DOTALL)[1]
# A link of version 1 must open for good.
RELEASED = (
    "#link/1/PDNELDJ3B3BSAECEPNHDDETLJOYRGJPJ2LTBUOBMGYJLBBEFYK3TO4L63W7DPWUZBYJ6W3BARPHGI4CQ3VDTYK2JOEOHC57TOL5WSI"
    "K5ASE3E4CUSZZ5ABNDTJ2SANAS5WURP5VMQQFB53FCMA4O7QEJUKFXGPZZQPRW5WWVLPHZZW7KS6SVBQVACKF5XR5HXK3COZFO2G6LZVZL4V73"
    "DKJBVR4FPMVVFU5GDODAXSVA3Z25I6PQ"
)


@pytest.fixture(autouse=True)
def on_a_site(monkeypatch):
    monkeypatch.setattr(links, "SITE", SITE)


@pytest.fixture
def no_coach(monkeypatch):
    monkeypatch.setattr("forsale_widgets.boards.coaching.Coaching.judges_answer", False)


def shared(board, question="", whole=False):
    share = drawer(board, Drawer.SHARE)
    share.whole.value, share.question.value = whole, question
    board.background.wait()
    return share


def arrived(link):
    app = fw.app()
    app.address.arrive(link.partition("#")[2], {})
    return app


def reloaded(app):
    again = fw.app()
    again.address.arrive(app.address.path, app.address.kept)
    return again


def case(name):
    return ff.read_record((ROOT / "tests/cases" / f"{name}.txt").read_text())


def packed(content):
    return "#link/1/" + b32encode(zlib.compress(content)).decode().rstrip("=")


@pytest.mark.usefixtures("no_coach")
@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_a_link_and_its_text_open_the_same_decision_with_the_question(game, whole):
    sender = click_on(fw.board(game, seed=987_654), random.Random(1), 4)
    share, other = shared(sender, QUESTION, whole), fw.board("forsale-duel")
    assert re.fullmatch(rf"{SITE}play/#link/1/[A-Z2-7]+", share.link.text) and "<img" in share.code.value
    assert not re.search("seed|987654", unpacked(share.link.text))
    upload(other, share.text.text)
    for board in (
        arrived(share.link.text).page,
        fw.board(f"Look ({share.link.text})."),
        fw.board(share.text.text),
        other,
    ):
        assert (board.state.legal_moves(), board.state.scores) == (sender.state.legal_moves(), sender.state.scores)
        assert board.model.line.session.people == [sender.state.to_move]
        assert (board.state.history == sender.state.history) == whole
        assert "Is &lt;b&gt;$x$&lt;/b&gt; &amp; *this*, &quot;C17&quot; #1; 高い？" in board.shared_note.value


@pytest.mark.usefixtures("no_coach")
def test_a_released_link_opens():
    board = fw.board(RELEASED)
    assert board.state.properties == (4, 17, 28) and "High?" in board.shared_note.value


@pytest.mark.usefixtures("no_coach")
@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize("first", ["person", "random"])
def test_a_link_is_the_same_whatever_was_chosen_in_secret(first, whole):
    sale = next(state for state in case("duel").positions() if state.awaits == "play")
    senders = (fw.board(sale.play(move), seats=[first, "person"]) for move in sale.legal_moves()[:3])
    [link] = {shared(sender, "Which?", whole).link.text for sender in senders}
    board = fw.board(link)
    assert board.state.to_move == "p2" and board.model.line.session.people == ["p2"]
    assert "Make your move" in board.shared_note.value


@pytest.mark.usefixtures("no_coach")
def test_a_deck_travels_without_its_notes_and_stays_out_of_the_profile(monkeypatch, tmp_path):
    deck = standard_deck()
    mine = deck.with_card(deck["C01"]._replace(basic=deck["C02"].basic, note="private"))
    keep_deck(mine)
    link = shared(fw.board("furnace-solo", seed=1)).link.text
    assert "private" not in unpacked(link)
    monkeypatch.setenv("FORSALE_FURNACE_DATA", str(tmp_path / "friend"))
    board = click_on(fw.board(link), random.Random(1), 1)
    assert board.state.options.deck["C01"].basic == deck["C02"].basic
    board.model.line.begin(fw.board(shared(fw.companion("furnace-solo", deck=mine)).link.text).model.line.session)
    board.table._chosen(Choice(MendedCard(deck["C03"], lambda: None)))
    assert (board.alert, kept_deck().deck) == ("", None)
    board.new_game()
    assert board.state.options.deck == deck and not (tmp_path / "friend/profile.json").exists()


@pytest.mark.usefixtures("no_coach")
def test_a_shared_game_joins_no_game_and_is_no_result_even_with_the_seed_of_ones_own():
    own = click_on(fw.board("forsale-solo", seed=7), random.Random(1), 3)
    [before] = saved_games()[0]
    for link in shared(own, whole=True).link.text, packed(own.record.encode()):
        board = click_on(reloaded(arrived(link)).page, random.Random(2))
        upload(again := fw.board(), board.record)
        assert not again.model.line.session.own
    assert [saved for saved in saved_games()[0] if saved.game_id == before.game_id] == [before]
    assert (len(saved_games()[0]), fw.history().results) == (3, [])
    listed = [choice.detail for key, choice in fw.history().table.choices.pieces.items() if key.startswith("game:")]
    assert sorted("shared" in detail for detail in listed) == [False, True, True]
    with pytest.raises(ff.GameError, match="shared game"):
        backup.upload(shared_text(case("solo-win"), "person").encode(), lambda _: None)


@pytest.mark.usefixtures("no_coach")
def test_the_question_outlasts_reloads_and_belongs_to_its_position():
    sender = click_on(fw.board("forsale-solo", seed=7), random.Random(1), 2)
    app = reloaded(arrived(shared(sender, "Well?", whole=True).link.text))
    assert "Well?" in app.page.shared_note.value
    app.page.play("low")
    board = reloaded(app).page
    assert (board.state.round, board.shared_note.value) == (4, "")
    board.undo()
    assert "Well?" in board.shared_note.value
    board.undo()
    board.play("low")
    assert (board.state.round, board.shared_note.value, board.model.line.session.own) == (3, "", False)


@pytest.mark.usefixtures("no_coach")
def test_both_sides_are_told_what_cannot_be_judged():
    at_table = fw.companion("furnace-solo")
    for sender, told, noted in (
        (fw.board(case("solo-win")), "is over", "is over"),
        (fw.companion("forsale-solo"), "drawn afresh", "its own luck"),
        (at_table, "does not know your resources", "cannot judge"),
    ):
        share = shared(sender)
        board = fw.board(share.link.text)
        assert told in share.sent.value and noted in board.shared_note.value
        assert bool(board.model.line.session.dice) == (sender is at_table)


def test_the_position_on_show_is_the_one_that_is_sent():
    board = fw.board(case("solo-win"), at=3)
    assert ff.read_record(shared(board).text.text).properties == board.state.positions()[3].properties


def test_every_cut_and_every_wrong_letter_is_refused():
    text = shared_text(ff.new_game("forsale-solo"), "person")
    link = fragment_of(text)
    cuts = [link[:end] for end in range(len("#link"), len(link))]
    slips = [link[:at] + "AB"[link[at] == "A"] + link[at + 1 :] for at in range(len("#link/1/"), len(link) - 1)]
    for broken in cuts + slips:
        with pytest.raises(ff.RecordError, match="cut short or garbled"):
            unpacked(broken)
    with pytest.raises(ff.RecordError, match="cut short"):
        fw.board(shared_text(case("solo-win"), "person").rsplit("\n", 3)[0])


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("#link/1/PDNA", "cut short"),
        ("#link/2/ABC", "newer version"),
        ("#link/1/" + "A" * 2_000_000, "too big"),
        (packed(b"#" * 4_000_000), "too big"),
        (packed(b"\xff\x00"), "not plain text"),
    ],
    ids=["cut", "newer", "long", "bomb", "bytes"],
)
def test_a_bad_link_is_refused_and_the_menu_still_works(link, words):
    app = arrived(link)
    assert words in app.alert and (app.page, app.address.path) == (None, "")
    app.menu.click("board:forsale-solo")
    assert app.page and not app.alert


def test_the_sender_is_told_what_is_too_big(monkeypatch):
    board = fw.board(case("furnace-plain"))
    assert "<img" in shared(board, "?" * 200, whole=True).code.value
    share = shared(board, "?" * 201)
    assert "limit is 200" in share.sent.value and not share.link.text + share.text.text
    monkeypatch.setattr("forsale_widgets.boards.views.share._LONGEST_SCANNED", 500)
    assert "too long for a QR code" in shared(board, whole=True).code.value
    monkeypatch.setattr("forsale_furnace.storage.links.LONGEST_CODE", LONGEST_CODE // 20)
    share = shared(board, "Why?", whole=True)
    assert "too big for a link" in share.reach.value and share.text.text and not share.link.text


@pytest.mark.parametrize(
    ("site", "settings", "url", "words"),
    [
        ("https://me:secret@example.org/", {}, "https://example.org/play/", "Anyone who can reach example.org"),
        ("http://localhost:8000/", {}, "http://localhost:8000/play/", "only on this computer"),
        ("", {"FORSALE_FURNACE_APP": "http://127.0.0.1:8866/"}, "http://127.0.0.1:8866/", "only on this computer"),
        ("", {"FORSALE_FURNACE_APP": "http://192.168.1.5:8866/"}, "http://192.168.1.5:8866/", "home network"),
        (
            "",
            {"BINDER_LAUNCH_HOST": "x", "BINDER_REPO_URL": "https://github.com/a/b"},
            "https://a.github.io/b/play/",
            "",
        ),
        ("", {"BINDER_LAUNCH_HOST": "x"}, "", "no address"),
        ("", {}, "", "no address"),
    ],
)
def test_share_says_who_can_open_the_link(site, settings, url, words, monkeypatch):
    monkeypatch.setattr(links, "SITE", site)
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    share = shared(fw.board(seed=1))
    assert share.link.text.partition("#")[0] == url and words in share.reach.value and share.text.text


@pytest.mark.compiled
@pytest.mark.parametrize("hinted", [False, True])
def test_the_coach_judges_the_answer_to_the_set_problem_of_the_class(hinted, data_folder):
    board = fw.board(PROBLEM)

    def answer(card):
        board.table.click(next(key for key, move in moves_on_offer(board).items() if move.numbers == (card,)))
        board.background.wait()
        return board.table.choices

    assert "Which property do you sell" in board.shared_note.value
    if hinted:
        board.toolbar.hint.click()
        board.background.wait()
    wrong = answer(9)
    assert re.fullmatch(r"✗ Not quite: \D*19 is better than \D*9\.", wrong.prompt) and "0% to win" in wrong.lines[1]
    board.table.click("button:why")
    board.background.wait()
    board.table.click("button:back")
    board.table.click("button:rethink")
    right = answer(19)
    assert right.prompt.startswith("✓ Right") and "67% to win" in right.lines[0]
    board.table.click("button:insist")
    assert (board.state.round, board.alert, board.model.coach.judges_answer) == (9, "", False)
    assert not board.model.coach.tutor and not (data_folder / "profile.json").exists()


def test_the_set_problem_turns_on_the_dummys_pair_alone():
    def winners(state):
        while state.to_move:
            is_chance = state.to_move == "chance"
            state = state.play(state.sample_chance(rng) if is_chance else rng.choice(state.legal_moves()))
        return state.winner

    sold, rng = ff.read_record(PROBLEM).play("play 19"), random.Random(1)
    for pair, winner in ("14 24", "player"), ("14 29", "player"), ("24 29", "dummy"):
        assert {winners(sold.play(f"flip {pair}")) for _ in range(50)} == {winner}

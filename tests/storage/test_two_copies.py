"""Two copies of a profile, and two programs that write to one."""

import io
import itertools
import json
import os
import subprocess
import sys
import zipfile

import pytest
from files import FIXTURES, deck_with
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from forsale_furnace.rules.event import Goods
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.rules.furnace.notes import is_checked, ticked
from forsale_furnace.storage import backup, disk
from forsale_furnace.storage.decks import load_deck, read_deck, write_deck
from forsale_furnace.storage.designs import keep_design, kept_design
from forsale_furnace.storage.disk import data_folder
from forsale_furnace.storage.own_deck import keep_card, keep_deck, kept_deck, use_own_deck
from forsale_furnace.storage.profile import profile_path, remember, remembered
from forsale_furnace.storage.progress import RULES, LearnerProgress

OURS = standard_deck()


@pytest.fixture
def go_to(tmp_path, monkeypatch):
    """To the device of this name, or to a new one."""
    numbers = itertools.count()
    return lambda name=None: monkeypatch.setenv("FORSALE_FURNACE_DATA", str(tmp_path / str(name or next(numbers))))


def with_coal(name, coal):
    card = OURS[name]
    return card._replace(basic=(card.basic[0]._replace(takes=Goods(), gives=Goods(coal=coal), limit=1),), note="")


def mend(name, coal):
    keep_card(with_coal(name, coal), kept_deck().chosen)


def tick(name):
    keep_card(ticked(kept_deck().chosen[name], True), kept_deck().chosen)


def answer(rule, *rights):
    for is_right in rights:
        LearnerProgress(pytest.fail).answer(rule, is_right, is_fresh=True, in_lesson=True)


def zipped():
    return backup.download()[0]


def of_the_last_release(*cards, **sections):
    deck = OURS
    for card in cards:
        deck = deck.with_card(card)
    profile = {"format": 1, "deck": {"in-use": True, "rows": write_deck(deck).splitlines()}} | sections
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("forsale-furnace.json", '{"format": 1}')
        archive.writestr("profile.json", json.dumps(profile))
    return stream.getvalue()


def aside():
    return [read_deck(path.read_bytes()) for path in data_folder().glob("deck-*")]


def seen():
    rules = {
        rule: (entry["right"], entry["when"]) for rule, entry in LearnerProgress(pytest.fail).read()[RULES].items()
    }
    return kept_deck(), rules, kept_design("a")


def test_an_older_zip_undoes_no_mend_and_the_newer_one_brings_it_anywhere(go_to):
    mend("C13", 5)
    older = zipped()
    mend("C13", 6), mend("C14", 7)
    newer = zipped()
    assert backup.upload(older) == ["All that the kit can use of that file is here already."]
    here = kept_deck()
    assert (here.deck["C13"], here.deck["C14"]) == (with_coal("C13", 6), with_coal("C14", 7))
    go_to()
    backup.upload(older)
    assert backup.upload(newer)[0] == "Cards of your deck that the upload changed: C13 and C14."
    assert kept_deck() == here


def test_devices_that_swap_zips_both_get_the_mend_and_the_tick(go_to):
    go_to("laptop"), mend("C13", 5)
    from_laptop = zipped()
    go_to("phone"), tick("C08")
    from_phone = zipped()
    for device, content in ("phone", from_laptop), ("laptop", from_phone):
        go_to(device), backup.upload(content)
        deck = kept_deck().chosen
        assert (deck["C13"], is_checked(deck["C08"]), aside()) == (with_coal("C13", 5), True, [])


def test_a_mend_that_was_taken_back_and_a_deck_that_was_put_by_stay_so(go_to):
    mend("C13", 5), mend("C14", 5)
    older = zipped()
    keep_card(OURS["C13"], kept_deck().chosen), use_own_deck(False)
    here = kept_deck()
    backup.upload(older)
    assert kept_deck() == here


@pytest.mark.parametrize("order", [1, -1])
def test_without_times_a_mend_beats_an_untouched_card_and_a_conflict_is_named_and_kept(order):
    one = of_the_last_release(with_coal("C13", 5), with_coal("C15", 8))
    other = of_the_last_release(ticked(OURS["C13"], True), with_coal("C14", 6), with_coal("C15", 9))
    first, second = (one, other)[::order]
    backup.upload(first)
    words = " ".join(backup.upload(second))
    assert [kept_deck().deck[name] for name in ("C13", "C14", "C15")] == [
        with_coal(*mended) for mended in (("C13", 5), ("C14", 6), ("C15", 9))
    ]
    assert "Both decks had changed C15." in words and [deck["C15"] for deck in aside()] == [with_coal("C15", 8)]


def test_of_two_decks_of_other_cards_the_later_stays_and_the_other_is_kept(go_to):
    go_to("laptop"), mend("C13", 5)
    mended, from_laptop = kept_deck().deck, zipped()
    go_to("phone"), keep_deck(small := load_deck(FIXTURES / "deck.csv"))
    for device, content in ("laptop", zipped()), ("phone", from_laptop):
        go_to(device)
        assert "has other cards" in " ".join(backup.upload(content))
        assert (kept_deck().deck, aside()) == (small, [mended])


def test_a_deck_that_does_not_open_is_kept_when_an_upload_brings_one():
    remember("deck", rows=deck_with("C01,,1 iorn").splitlines())
    backup.upload(of_the_last_release(with_coal("C13", 5)))
    [file] = data_folder().glob("deck-*")
    assert kept_deck().deck["C13"] == with_coal("C13", 5) and "iorn" in file.read_text()


@pytest.mark.parametrize(("since", "row"), [([False], 0), ([False, True], 1), ([False, True, True], 2), ([True], 4)])
def test_an_older_zip_makes_no_missed_rule_known(since, row):
    answer("base.bid", True, True, True)
    older = zipped()
    answer("base.bid", *since)
    backup.upload(older)
    assert remembered("course")[RULES]["base.bid"]["right"] == row


@pytest.mark.parametrize("days", [(1, 2), (2, 1)])
def test_of_two_rows_of_the_last_release_the_later_stays(days):
    for day in days:
        entry = {"right": 3 - day, "when": f"2026-12-0{day}T10:00:00+00:00"}
        backup.upload(of_the_last_release(course={RULES: {"base.bid": entry}}))
    assert remembered("course")[RULES]["base.bid"]["right"] == 1


def test_a_change_wins_over_one_from_a_clock_that_ran_fast():
    ahead = of_the_last_release(course={RULES: {"base.bid": {"right": 2, "when": "2999-01-01T00:00:00+00:00"}}})
    backup.upload(ahead), answer("base.bid", False), backup.upload(ahead)
    assert remembered("course")[RULES]["base.bid"]["right"] == 0


CARDS = st.sampled_from(["C13", "C14"])
CHANGES = st.one_of(
    st.tuples(st.just(mend), CARDS, st.integers(2, 4)),
    st.tuples(st.just(tick), CARDS),
    st.tuples(st.just(lambda in_use: kept_deck().deck and use_own_deck(in_use)), st.booleans()),
    st.tuples(st.just(answer), st.sampled_from(["base.bid", "base.pass"]), st.booleans(), st.booleans()),
    st.tuples(st.just(lambda coins: keep_design("a", {"coins": coins})), st.integers(0, 3)),
    st.tuples(st.just(lambda *card: backup.upload(of_the_last_release(with_coal(*card)))), CARDS, st.integers(2, 4)),
)


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.integers(0, 2), CHANGES), min_size=3, max_size=8), st.randoms(use_true_random=False))
def test_neither_order_nor_repetition_of_uploads_matters(go_to, changes, rng):
    devices, zips = [go_to() or os.environ["FORSALE_FURNACE_DATA"] for _ in range(3)], []
    for device, (change, *arguments) in changes:
        go_to(devices[device]), change(*arguments)
        zips.append(zipped())
    ends = []
    for device in None, devices[0], devices[1]:
        go_to(device)
        uploads = zips + rng.choices(zips, k=2)
        rng.shuffle(uploads)
        for content in uploads:
            backup.upload(content)
        ends.append(seen())
    assert ends == [ends[0]] * 3


def test_three_processes_lose_no_answer_and_no_card():
    keep_deck(OURS)
    code = """
import sys
from forsale_furnace.rules.furnace.notes import ticked
from forsale_furnace.storage import own_deck, progress
print(flush=True), input()
for number in range(100):
    progress.LearnerProgress(sys.exit).answer("base.bid", True, is_fresh=True, in_lesson=True)
deck = own_deck.kept_deck().deck
for card in deck.cards[int(sys.argv[1]) :: 3]:
    own_deck.keep_card(ticked(card, True), deck)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", code, str(number)], **pipes) for number in range(3)]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n"), writer.stdin.flush()
    assert [writer.communicate() and writer.returncode for writer in writers] == [0] * 3
    assert remembered("course")[RULES]["base.bid"]["right"] == 300 and all(map(is_checked, kept_deck().deck.cards))


@pytest.mark.parametrize("refusals", [3, 99])
def test_a_file_that_another_program_has_open_is_asked_for_again(monkeypatch, refusals):
    remember("board", pace="step")
    left, replace = [refusals], os.replace

    def as_on_windows(source, target):
        left[0] -= 1
        if left[0] >= 0:
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", as_on_windows)
    monkeypatch.setattr(disk.time, "sleep", lambda _: None)
    warnings = []
    LearnerProgress(warnings.append).answer("base.bid", True, is_fresh=True, in_lesson=True)
    profile = json.loads(profile_path().read_bytes())
    assert ("course" in profile, bool(warnings), profile["board"]) == (refusals == 3, refusals == 99, {"pace": "step"})

"""Download everything, and its upload."""

import io
import itertools
import json
import random
import shutil
import zipfile

import pytest
from files import C01, FIXTURES, deck_with, fixture, played

from forsale_furnace.rules.errors import SaveError
from forsale_furnace.storage import backup, edition
from forsale_furnace.storage.decks import read_deck
from forsale_furnace.storage.disk import data_folder
from forsale_furnace.storage.own_deck import keep_deck, kept_deck, use_own_deck
from forsale_furnace.storage.profile import profile_path, remember, remembered
from forsale_furnace.storage.progress import RULES, LearnerProgress
from forsale_furnace.storage.records import write_record
from forsale_furnace.storage.saves import (
    Autosave,
    move_saves,
    saved_games,
    saves_folder,
    seated_record,
    write_save,
)
from forsale_furnace.storage.schedule import joined_schedules
from forsale_furnace.storage.summaries import summary_of

EVERYTHING = (FIXTURES / "everything.zip").read_bytes()
with zipfile.ZipFile(io.BytesIO(EVERYTHING)) as archive:
    FILES = {name: archive.read(name) for name in archive.namelist()}
NOTHING_NEW = ["All that the kit can use of that file is here already."]
SOLO = "forsale-solo"


@pytest.fixture
def move_on(tmp_path, monkeypatch):
    """Downloads everything, and goes to a new computer."""
    numbers = itertools.count()

    def move_on():
        content, words = backup.download()
        assert words == []
        monkeypatch.setenv("FORSALE_FURNACE_DATA", str(tmp_path / f"computer-{next(numbers)}"))
        return content

    return move_on


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def on_disk():
    return {path: path.read_bytes() for path in data_folder().rglob("*") if path.is_file()}


def uploaded(content):
    """Its sentences. The second time must change nothing."""
    words, after = backup.upload(content), on_disk()
    assert backup.upload(content)[0] == NOTHING_NEW[0] and on_disk() == after
    return " ".join(words)


def save(moves, day, luck=1, deleted=False, **board):
    state = played(SOLO, luck, moves)
    return write_save(
        saves_folder(deleted), summary_of(state), write_record(state, 7), {"id": "g"} | board, 1.7e9 + day * 86400
    )


def lines(deleted=False):
    """The moves of each, newest first."""
    saves, damaged = saved_games(deleted=deleted)
    assert damaged == []
    return [saved.moves for saved in saves]


def games():
    both = [saved_games(deleted=deleted)[0] for deleted in (False, True)]
    return [[(each.record, each.board, each.modified, each.scores) for each in saves] for saves in both]


def deck(money):
    return read_deck(deck_with(C01.replace("6 money", f"{money} money")))


def test_a_zip_of_format_1_opens():
    assert uploaded(EVERYTHING).startswith("Games added: 2. Deleted games added: 1. The uploaded progress")
    assert [(saved.game_id, saved.finished) for saved in saved_games()[0]] == [("c3", False), ("a1", True)]
    assert [saved.game for saved in saved_games(deleted=True)[0]] == ["forsale-duel"]
    assert json.loads(profile_path().read_bytes()) == json.loads(FILES["profile.json"])
    [aside] = data_folder().glob("deck-replaced-*.csv")
    assert (kept_deck().deck, read_deck(aside.read_bytes())) == (deck(7), deck(5))


def test_everything_goes_to_another_computer_but_the_apps_token(move_on):
    backup.upload(EVERYTHING)
    Autosave().write(played("forsale-base", moves=9), 3, {"id": "d", "place": "here"})
    (data_folder() / "app-token").write_text("secret")
    before, profile = games(), json.loads(profile_path().read_bytes())
    assert backup.upload(backup.download()[0]) == NOTHING_NEW
    content = move_on()
    assert "app-token" not in zipfile.ZipFile(io.BytesIO(content)).namelist()
    uploaded(content)
    assert (games(), json.loads(profile_path().read_bytes())) == (before, profile)


@pytest.mark.parametrize(
    ("there", "here", "live", "deleted", "words"),
    [
        ({"moves": 4, "day": 1}, {"moves": 8, "day": 2}, [8], [], "here already"),
        ({"moves": 8, "day": 2}, {"moves": 4, "day": 1}, [8], [], "brought up to date: 1"),
        ({"moves": 8, "day": 1}, {"moves": 4, "day": 2}, [4, 8], [], "earlier line: 1"),
        ({"moves": 4, "day": 2}, {"moves": 8, "day": 1}, [4, 8], [], "brought up to date: 1"),
        ({"moves": 8, "day": 2, "luck": 2}, {"moves": 4, "day": 1}, [8, 4], [], "brought up to date: 1"),
        ({"moves": 8, "day": 2, "history": "no"}, {"moves": 4, "day": 1}, [8, 4], [], "brought up to date: 1"),
        ({"moves": 4, "day": 1}, {"moves": 4, "day": 1, "deleted": True}, [], [4], "here already"),
        ({"moves": 4, "day": 1}, {"moves": 8, "day": 2, "deleted": True}, [], [8], "here already"),
        ({"moves": 4, "day": 1, "luck": 2}, {"moves": 8, "day": 2, "deleted": True}, [], [8, 4], "earlier line"),
        ({"moves": 8, "day": 2, "luck": 2}, {"moves": 4, "day": 1, "deleted": True}, [8, 4], [], "restored"),
        ({"moves": 8, "day": 2, "deleted": True}, {"moves": 4, "day": 1}, [8], [], "brought up to date"),
        ({"moves": 4, "day": 1, "id": "other"}, {"moves": 8, "day": 2}, [8, 4], [], "Games added: 1"),
    ],
)
def test_one_game_on_two_computers(move_on, there, here, live, deleted, words):
    save(**there)
    content = move_on()
    save(**here)
    assert words in uploaded(content)
    assert (lines(), lines(deleted=True)) == (live, deleted)


def test_a_game_deleted_after_an_upload_stays_deleted():
    backup.upload(EVERYTHING)
    move_saves(saved_games()[0], deleted=True)
    assert backup.upload(EVERYTHING) == NOTHING_NEW and lines() == []


def test_two_files_of_one_name_are_both_kept_and_neither_removes_the_other(move_on):
    def put(name):
        saves_folder().mkdir(parents=True)
        shutil.copy(FIXTURES / name, saves_folder() / "mine.txt")

    put("forsale-duel.txt")
    plain = backup.download()[0]
    Autosave(saved_games()[0][0]).write(played("forsale-base", moves=3), 1, {"id": "x"})  # it replaces mine.txt
    successor = move_on()
    put("forsale-solo.txt")
    uploaded(plain), uploaded(successor)
    saves = saved_games()[0]
    assert sorted(saved.game for saved in saves) == ["forsale-base", "forsale-duel", SOLO]
    assert len({saved.game_id for saved in saves}) == 3


def test_a_single_record_is_known_by_its_moves():
    def record(moves, luck=1):
        return f"# My notes\n{seated_record(played(SOLO, luck, moves), 7, {'seats': 'person'})}".encode("utf-16")

    save(8, day=1, dice="own")
    assert uploaded(record(4)) == NOTHING_NEW[0]
    assert uploaded(record(12)) == "Games brought up to date: 1."
    [saved] = saved_games()[0]
    assert (saved.moves, saved.board) == (12, {"id": "g", "dice": "own", "seats": "person"})
    assert "My notes" in saved.record
    assert uploaded(record(6, luck=2)) == "Games added: 1." and lines() == [6, 12]


def test_of_two_schedules_the_later_try_counts_in_either_order_unless_its_clock_was_wrong():
    def tried(right, year):
        return {"right": right, "when": f"{year}-01-01T00:00:00+00:00"}

    one = {"missed": tried(3, 2021), "fast": tried(4, 9999), "tie": tried(2, 2022), "mine": tried(1, 2020)}
    other = {"missed": tried(0, 2022), "fast": tried(1, 2021), "tie": tried(0, 2022), "edited": 7}
    for ours, theirs in (one, other), (other, one):
        remember("practice", schedule=theirs)
        content, _ = backup.download()
        remember("practice", schedule=ours)
        assert "joined" in uploaded(content) and uploaded(content) == NOTHING_NEW[0]
        expected = {key: other[key] for key in ("missed", "fast", "tie")} | {"mine": one["mine"]}
        assert remembered("practice") == {"schedule": expected}


def test_a_schedule_keeps_its_latest_tries():
    many = {str(n): {"right": 1, "when": f"2024-01-01T00:00:00.{n:06}"} for n in range(1200)}
    assert list(joined_schedules(many, many)) == list(many)[200:]


def test_profiles_are_joined():
    remember("board", pace="step")
    remember("practice", cards=4, mistakes=["mine"])
    LearnerProgress(pytest.fail).put(RULES, "mine", right=2)
    keep_deck(deck(9))
    words = uploaded(EVERYTHING)
    assert remembered("board") == {"pace": "step", "tutor": True}
    assert remembered("practice") == {"cards": 5, "mistakes": ["0123456789abcdef0123", "mine"]}
    assert set(remembered("course")[RULES]) == {"mine", *json.loads(fixture("progress.json"))["course"][RULES]}
    [theirs] = (path for path in data_folder().glob("deck-*") if str(path) in words)
    assert (kept_deck().deck, read_deck(theirs.read_bytes())) == (deck(9), deck(7))


@pytest.mark.parametrize("why", ["not in use", "replaced since"])
def test_a_deck_that_was_given_up_displaces_none(move_on, why):
    keep_deck(deck(7))
    use_own_deck(why != "not in use")
    content = move_on() if why == "not in use" else backup.download()[0]
    keep_deck(deck(9))
    uploaded(content)
    assert kept_deck().chosen == deck(9)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("profile.json", b"{"),
        ("profile.json", b'{"format": 2}'),
        ("profile.json", b'{"course": 3}'),
        ("profile.json", b'{"deck": {"rows": ["x"]}}'),
        ("games/x.txt", b"game chess"),
        ("games/x.txt", fixture("autosave.txt").encode()[:-14]),
    ],
)
def test_a_part_that_does_not_open_is_put_aside_and_the_rest_is_taken(name, content):
    words = uploaded(zipped(FILES | {name: content}))
    [kept] = (path for path, found in on_disk().items() if found == content)
    assert str(kept) in words and len(lines()) == 2


@pytest.mark.parametrize(
    "again",
    [
        {f"ゲーム 2/{name}": content for name, content in FILES.items()}
        | {"ゲーム 2/": b"", "ゲーム 2/.DS_Store": b"\0", "__MACOSX/ゲーム 2/._forsale-furnace.json": b"\0"},
        {f"a/b/{name}".replace("/", "\\"): content for name, content in FILES.items()} | {"a\\Thumbs.db": b"\0"},
    ],
    ids=["Finder", "Windows"],
)
def test_a_zip_that_was_made_again_is_the_same(move_on, again):
    words, expected = uploaded(EVERYTHING), games()
    move_on()
    assert (uploaded(zipped(again, zipfile.ZIP_STORED)), games()) == (words, expected)


def test_other_files_are_named_and_left_out():
    assert '1, such as "app-token"' in uploaded(zipped(FILES | {"app-token": b"theirs"}))
    assert not (data_folder() / "app-token").exists()


REFUSED = {
    "no zip": lambda: b"%PDF-1.4",
    "does not open as a record": lambda: b"",
    "not the kit's": lambda: zipped({"word/document.xml": b""}),
    "cut short": lambda: EVERYTHING[:-100],
    "is damaged": lambda: zipped(FILES, zipfile.ZIP_STORED).replace(b"watch", b"Watch"),
    "Upgrade": lambda: zipped(FILES | {"forsale-furnace.json": b'{"format": 2}'}),
    "several downloads": lambda: zipped(FILES | {"old/forsale-furnace.json": b"{}"}),
    "unusual compression": lambda: zipped(FILES, zipfile.ZIP_BZIP2),
    "limit of 8 MB": lambda: EVERYTHING.ljust(backup.MOST_ZIPPED + 1),
    "limit of 32 MB": lambda: zipped(FILES | {"games/x.txt": bytes(backup.MOST_UNPACKED)}),
    "10,000 files": lambda: zipped(FILES | {f"games/{n}.txt": b"" for n in range(10_000)}, zipfile.ZIP_STORED),
    '"games/../../x.txt", which is outside': lambda: zipped(FILES | {"games/../../x.txt": b""}),
    '"../x", which is outside': lambda: zipped(FILES | {"..\\x": b""}),
    '"/x", which is outside': lambda: zipped(FILES | {"/x": b""}),
    '"C:/x", which is outside': lambda: zipped(FILES | {"C:\\x": b""}),
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_refusal_names_its_cause_and_changes_nothing(words):
    with pytest.raises(SaveError, match=words):
        backup.upload(REFUSED[words]())
    assert on_disk() == {}


def test_a_zip_with_a_changed_byte_is_refused_or_does_no_harm():
    backup.upload(EVERYTHING)
    before, rng, refused = on_disk(), random.Random(1), 0
    for _ in range(400):
        content = bytearray(EVERYTHING)
        content[rng.randrange(len(content))] ^= rng.randrange(1, 256)
        try:
            backup.upload(bytes(content))
        except SaveError:
            refused += 1
    assert refused > 200 and on_disk() == before


def test_a_download_that_upload_would_refuse_says_so(monkeypatch):
    backup.upload(EVERYTHING)
    monkeypatch.setattr(backup, "MOST_FILES", 4)
    assert "too large for Upload" in backup.download()[1][0]


def test_a_folder_that_cannot_be_written_loses_nothing():
    save(4, day=1)
    saves_folder(deleted=True).write_text("in the way")
    with pytest.raises(SaveError, match="upload it again"):
        backup.upload(EVERYTHING)
    saves_folder(deleted=True).unlink()
    uploaded(EVERYTHING)
    assert (len(lines()), len(lines(deleted=True))) == (3, 1)


def test_in_a_browser_a_file_is_named_as_a_part_of_the_download(monkeypatch):
    monkeypatch.setattr(edition, "current", edition.BROWSER)
    keep_deck(deck(5))
    save(4, day=1).write_text("game chess")
    LearnerProgress(pytest.fail).put(RULES, "mine", right=1)
    sentences = [keep_deck(deck(7)), LearnerProgress(pytest.fail).reset()[0], str(saved_games()[1][0])]
    profile_path().write_text("{")
    sentences.append(kept_deck().problem)
    names = [name.rpartition("/")[2] for name in zipfile.ZipFile(io.BytesIO(backup.download()[0])).namelist()]
    for sentence in sentences:
        assert any(f"{name} (in “Download everything”" in sentence for name in names)
        assert str(data_folder()) not in sentence

"""The profile gets the care that saves get."""

import json
import os

import pytest

from forsale_furnace.rules.errors import SaveError
from forsale_furnace.storage.disk import LOCK
from forsale_furnace.storage.profile import profile_path, remember, remembered


def put(content):
    profile_path().parent.mkdir(exist_ok=True)
    profile_path().write_bytes(content)


def test_a_change_keeps_all_else_even_what_it_does_not_know():
    put('{"format": 1, "board": {"tutor": true, "later": "é"}, "course": [1]}'.encode("utf-16"))
    remember("board", pace="watch")
    assert json.loads(profile_path().read_text()) == {
        "format": 1,
        "board": {"tutor": True, "later": "é", "pace": "watch"},
        "course": [1],
    }


def test_reading_leaves_no_file(data_folder):
    assert (remembered("board"), data_folder.exists()) == ({}, False)


@pytest.mark.parametrize(
    "content",
    [b"", b'{"format": 1, "bo', b"[]", b'{"format": "x"}', b"\0" * 9, b"[" * 100_000, b" " * 2**21],
    ids=range(7),
)
def test_a_damaged_profile_is_reported_and_kept(data_folder, content):
    put(content)
    with pytest.raises(SaveError, match=r"profile\.json does not open"):
        remembered("board")
    remember("board", tutor=True)
    assert remembered("board") == {"tutor": True}
    assert [path.read_bytes() for path in data_folder.glob("profile-damaged-*.json")] == [content]


def test_a_newer_profile_is_never_overwritten():
    put(b'{"format": 2}')
    with pytest.raises(SaveError, match="Upgrade"):
        remember("board", tutor=True)
    assert profile_path().read_bytes() == b'{"format": 2}'


def test_a_full_disk_leaves_the_profile_as_it_was(data_folder, monkeypatch):
    remember("board", tutor=True)

    def full(_file):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SaveError, match="no space left"):
        remember("board", tutor=False)
    assert (remembered("board"), set(os.listdir(data_folder))) == ({"tutor": True}, {"profile.json", LOCK})

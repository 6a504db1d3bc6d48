import io
import json
import os
import socket
import subprocess
import sys
from types import SimpleNamespace

import nbformat
import psutil
import pytest
from files import CLEAN_DECK, FIXTURES, deck_with, fixture
from nbformat.sign import NotebookNotary

import forsale_furnace as ff
from forsale_furnace.cli import course, deck, main, play, serving
from forsale_furnace.cli.commands import COMMANDS
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.storage.decks import load_deck, read_deck


@pytest.fixture
def run(capsys):
    def running(*argv):
        status = main(list(map(str, argv)))
        printed = capsys.readouterr()
        assert (status, printed.err) == (0, "")
        return printed.out

    return running


def in_a_process(*argv, **settings):
    command = [sys.executable, "-m", "forsale_furnace", *map(str, argv)]
    return subprocess.run(command, capture_output=True, check=True, env=os.environ | settings).stdout


def test_help_names_every_command_and_loads_nothing_heavy():
    assert in_a_process("--version").startswith(b"forsale-furnace 0.")
    code = (
        "import sys, atexit; from forsale_furnace.cli import main; atexit.register(lambda: print(*sys.modules)); main()"
    )
    said = subprocess.run([sys.executable, "-c", code, "--help"], capture_output=True, text=True, check=True).stdout
    assert set(COMMANDS) <= set(said.rpartition("examples:")[0].split())
    assert not {"pandas", "numba", "jupyterlab", "voila"} & set(said.split())


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        (["repaly"], 'Did you mean "replay"?'),
        (["replay"], "required: FILE"),
        (["--colour"], "--colour"),
        (["replay", "no such game.txt"], 'There is no file "no such game.txt"'),
        (["replay", FIXTURES], "it is a folder"),
        (["replay", FIXTURES / "deck.csv"], "deck.csv: Line 1"),
        (["deck", FIXTURES / "forsale-solo.txt"], "forsale-solo.txt: Row 1"),
        (["deck", "-o", FIXTURES / "deck.csv"], "exists already"),
        (["deck", "-o", FIXTURES / "nowhere" / "deck.csv"], "No such file"),
        (["play", "--port", "70000"], "from 1 to 65535"),
        (["--folder", FIXTURES / "deck.csv"], "it is a file"),
    ],
)
def test_bad_input_gets_status_2_and_one_line(argv, cause, capsys):
    assert main(list(map(str, argv))) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_replay_tells_every_event_of_a_game(run, tmp_path):
    path = tmp_path / "私の game.txt"
    path.write_text(fixture("furnace-custom.txt"), encoding="utf-16")
    story = run("replay", path)
    told = [line[20:] for line in story.splitlines() if line.endswith("]")]
    assert told == [f"{ff.narrate(event)} [{event.rule}]" for event in ff.read_record(path.read_bytes()).log]
    assert story.endswith("Scores: player 4, automa 139\nWinner: automa\n")
    assert json.loads(run("replay", path, "--json")) == {
        "game": "furnace-solo",
        "to_move": None,
        "scores": {"player": 4, "automa": 139},
        "winner": "automa",
    }


def test_replay_keeps_a_secret_that_is_not_yet_shown(run, tmp_path):
    text = fixture("forsale-duel.txt")
    (tmp_path / "game.txt").write_text(text[: text.index("\n", text.index("\nplay") + 1)])
    story = run("replay", tmp_path / "game.txt")
    assert "play ?" in story
    assert story.endswith("Unfinished, with p2 to move.\n")


def test_the_built_in_deck_is_printed_as_ascii_which_no_shell_can_garble():
    assert in_a_process("deck", PYTHONIOENCODING="utf-16") == CLEAN_DECK.encode("ascii")


def test_a_deck_in_japanese_is_marked_for_excel_whatever_the_code_page(run, tmp_path):
    printed = in_a_process("deck", FIXTURES / "deck.csv", PYTHONIOENCODING="cp1252")
    assert printed == fixture("deck.csv").encode("utf-8-sig")
    run("deck", FIXTURES / "deck.csv", "--output", tmp_path / "デッキ 2.csv")
    assert (tmp_path / "デッキ 2.csv").read_bytes() == printed


def test_a_decks_code_page_is_named_apart_from_the_csv(tmp_path, capsys):
    text = CLEAN_DECK.replace("two sources", "vérifié", 1)
    (tmp_path / "deck.csv").write_text(text, encoding="cp1252")
    assert main(["deck", str(tmp_path / "deck.csv")]) == 0
    out, err = capsys.readouterr()
    assert out == "\ufeff" + text and "Windows 1252" in err


def test_what_powershell_saves_names_its_separator_and_reads_back(run, monkeypatch):
    monkeypatch.setattr(deck, "_piped_on_windows", lambda: True)
    printed = run("deck")
    assert printed.startswith("sep=,\nid,")
    assert read_deck(printed.replace("\n", "\r\n").encode("utf-16")).cards == standard_deck().cards


def test_letters_that_the_terminal_lacks_do_not_stop_a_replay(tmp_path, monkeypatch):
    (tmp_path / "deck.csv").write_text(deck_with("炭鉱,,1 iron,1 iron,1 oil,"), encoding="utf-8")
    state = ff.new_game("furnace-solo", deck=load_deck(tmp_path / "deck.csv"), capitalists="none")
    state = state.play("startups S1 S2").play("row 炭鉱 C02 C03 C04 C05 C06")
    (tmp_path / "game.txt").write_text(ff.write_record(state), encoding="utf-8")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding="ascii"))
    assert main(["replay", str(tmp_path / "game.txt")]) == 0
    assert rb"row \u70ad\u9271 C02" in sys.stdout.buffer.getvalue()


class Course:
    """A course of two notebooks that can be upgraded, and the user's copy of it."""

    def __init__(self, folder, run):
        self.shipped, self.mine, self.run = folder / "kit", folder / "私の notebooks", run
        self.shipped.mkdir()
        self.release("first")

    def release(self, text):
        for name in "ab":
            nbformat.write(self.notebook(f"{name} = {text!r}"), self.shipped / f"{name}.ipynb")

    def notebook(self, source, **cell):
        return nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source, **cell)])

    def copy(self):
        return self.run("--folder", self.mine, "--copy-only")

    def read(self, name):
        return nbformat.read(self.mine / f"{name}.ipynb", 4)


@pytest.fixture
def kit(tmp_path, monkeypatch, run):
    made = Course(tmp_path, run)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    monkeypatch.setattr(course, "shipped_notebooks", lambda: sorted(made.shipped.iterdir()))
    monkeypatch.setattr(course, "languages", lambda: {"en": "English"})
    assert "2 notebooks copied" in made.copy()
    return made


def test_an_upgrade_replaces_a_notebook_that_was_run_but_not_one_that_was_edited(kit):
    nbformat.write(kit.notebook("a = 'mine'"), kit.mine / "a.ipynb")
    nbformat.write(kit.notebook("b = 'first'", execution_count=7), kit.mine / "b.ipynb")
    assert kit.copy() == f"The course is in {kit.mine}.\n"
    assert kit.read("b").cells[0].execution_count == 7
    kit.release("second")
    assert "There is a newer a.ipynb" in kit.copy()
    assert [kit.read(name).cells[0].source for name in "ab"] == ["a = 'mine'", "b = 'second'"]
    assert "There is a newer a.ipynb" in kit.copy()
    (kit.mine / "a.ipynb").rename(kit.mine / "mine.ipynb")
    assert "newer" not in kit.copy()
    assert kit.read("a").cells[0].source == "a = 'second'"


@pytest.mark.parametrize("manifest", ["", "[1]", "{}"])
def test_with_its_manifest_damaged_nothing_of_the_users_is_overwritten(kit, manifest):
    (kit.mine / ".course.json").write_text(manifest)
    (kit.mine / "a.ipynb").write_text("half a notebook")
    kit.copy()
    assert (kit.mine / "a.ipynb").read_text() == "half a notebook"


def test_only_the_kits_own_notebooks_are_trusted(kit):
    nbformat.write(kit.notebook("from_a_stranger()"), kit.mine / "a.ipynb")
    kit.copy()
    assert [NotebookNotary().check_signature(kit.read(name)) for name in "ab"] == [False, True]


def test_a_busy_port_is_passed_over_unless_it_was_asked_for():
    with socket.create_server((serving.LOOPBACK, 0)) as busy:
        port = busy.getsockname()[1]
        assert serving.free_port(serving.LOOPBACK, None, port) > port
        with pytest.raises(ff.GameError, match=f"port {port}.*--port"):
            serving.free_port(serving.LOOPBACK, port, 8866)


@pytest.mark.parametrize(("flags", "host"), [([], "127.0.0.1"), (["--network"], "0.0.0.0")])
def test_only_the_flag_serves_the_network_and_always_with_a_token(flags, host, run, monkeypatch):
    """No socket is opened here: the server and this machine's addresses are stand-ins."""
    served = []
    card = [SimpleNamespace(family=socket.AF_INET, address=ip) for ip in ("127.0.0.1", "172.17.0.1", "192.168.1.5")]
    monkeypatch.setenv("JUPYTER_TOKEN", "")
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"card": card})
    monkeypatch.setattr(serving, "free_port", lambda *_: 8866)
    monkeypatch.setattr(serving, "announce", lambda port, message, browse: print(message))
    monkeypatch.setattr(play, "_serve", lambda *settings: served.extend(settings))
    said = run("play", *flags)
    assert (served[0], len(served[2])) == (host, 20)
    assert served[-1] == ("http://192.168.1.5:8866/" if flags else "http://127.0.0.1:8866/")
    assert (f"    http://192.168.1.5:8866/?token={served[2]}\n or http://172.17" in said) == bool(flags)


@pytest.fixture
def token(run, monkeypatch):
    """Starts the app, short of opening a socket. Gives the token and what was said."""
    served = []
    monkeypatch.delenv("JUPYTER_TOKEN", raising=False)
    monkeypatch.setattr(serving, "free_port", lambda *_: 8866)
    monkeypatch.setattr(serving, "announce", lambda port, message, browse: print(message))
    monkeypatch.setattr(play, "_serve", lambda *settings: served.append(settings[2]))
    return lambda *flags: (run("play", *flags), served[-1])[::-1]


def test_the_apps_token_is_kept_until_it_is_renewed(token):
    first, second, (renewed, said), later = token()[0], token()[0], token("--new-token"), token()[0]
    assert first == second != renewed == later and "sign in again" in said


@pytest.mark.skipif(sys.platform == "win32", reason="there, the user's folder is private as a whole")
def test_only_its_user_can_read_the_token_and_one_that_others_could_is_renewed(token, data_folder):
    first, file = token()[0], data_folder / "app-token"
    assert file.stat().st_mode & 0o777 == 0o600
    file.chmod(0o644)
    second, said = token()
    assert second != first and "Other users could read" in said and file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("content", [b"", b"short\n", b"\xff\x00" * 30])
def test_a_damaged_token_is_replaced_and_never_used(token, data_folder, content):
    token()
    (data_folder / "app-token").write_bytes(content)
    new, said = token()
    assert len(new) == 20 and "held no token" in said


def test_the_app_starts_where_the_token_cannot_be_kept(token, data_folder):
    data_folder.write_text("a file in the folder's place")
    new, said = token()
    assert len(new) == 20 and "this run only" in said

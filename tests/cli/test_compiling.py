"""Compiling ahead of need, with real processes and toy jobs that end when the test lets them."""

import os
import subprocess
import sys
import threading
import time
from pathlib import Path
from pkgutil import resolve_name

import psutil
import pytest

from forsale_furnace.cli import course, play, serving
from forsale_furnace.coach import compiling, readiness
from forsale_furnace.coach.compiling import Job
from forsale_furnace.rules.games import GAMES

TOY = """
import atexit, os, sys, time
from forsale_furnace.storage import cache

def work(name):
    print("some noise"), print("more noise", file=sys.stderr)
    with open(os.environ["TOY_LOG"], "a") as log:
        log.write(f"{name} {os.getpid()}\\n")
    while os.path.exists(os.environ["TOY_LOG"] + ".hold"):
        sum(range(10_000)), time.sleep(0.01)
    assert name != "faulty"
    cache.cached(f"kernels/{name}.bin", "", lambda: b"code")
    if name == "shared":  # another process writes the same kernel, just after this one's note
        atexit.register(cache.write, "kernels/shared.bin", "", b"the same code, compiled elsewhere")
"""


def toy(name):
    return Job(name, "toy_job:work", [name], seconds=5)


def until(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


class Toys:
    def __init__(self, folder):
        self.cache, self.log, self.hold = folder / "cache", folder / "log", folder / "log.hold"
        self.log.touch()

    @property
    def started(self):
        return [line.split()[0] for line in self.log.read_text().splitlines()]

    def child(self):
        return psutil.Process(int(until(self.log.read_text).split()[-1]))


@pytest.fixture(autouse=True)
def toys(tmp_path, monkeypatch):
    (tmp_path / "toy_job.py").write_text(TOY)
    made = Toys(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("FORSALE_FURNACE_CACHE", str(made.cache))
    monkeypatch.setenv("TOY_LOG", str(made.log))
    monkeypatch.setattr(compiling, "coach_job", toy)
    for name, value in {"_ready": set(), "_started": {}, "_compiling_here_since": {}}.items():
        monkeypatch.setattr(readiness, name, value)
    yield made
    made.hold.unlink(missing_ok=True)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_one_core_does_the_jobs_in_order_at_low_priority_and_silently_and_only_once(toys, monkeypatch, capfd):
    monkeypatch.setattr(compiling, "usable_cores", lambda: 1)
    toys.hold.touch()
    server = compiling.in_background(queue := [toy("a"), toy("b")])
    child = toys.child()
    until(lambda: compiling.share_done(toy("a")))
    assert child.nice() == psutil.BELOW_NORMAL_PRIORITY_CLASS if sys.platform == "win32" else child.nice() >= 10
    assert (toys.started, compiling.share_done(toy("b"))) == (["a"], 0)
    toys.hold.unlink()
    server.join()
    written = {path: path.stat().st_mtime_ns for path in toys.cache.rglob("*")}
    compiling.in_background(queue).join()
    assert toys.started == ["a", "b"] and capfd.readouterr() == ("", "")
    assert written == {path: path.stat().st_mtime_ns for path in toys.cache.rglob("*")}


def test_a_killed_server_takes_its_child_along_and_a_second_one_then_takes_over(toys, monkeypatch):
    monkeypatch.setattr(compiling, "usable_cores", lambda: 1)
    toys.hold.touch()
    code = "from forsale_furnace.coach.compiling import *; in_background([Job('a', 'toy_job:work', ['a'])]).join()"
    with subprocess.Popen([sys.executable, "-c", code]) as first:
        try:
            child = toys.child()
            second = compiling.in_background([toy("a"), toy("b")])
            second.join(0.3)
            assert (toys.started, compiling.share_done(toy("b"))) == (["a"], 0)
        finally:
            first.kill()
    until(lambda: has_ended(child))
    toys.hold.unlink()
    second.join()
    assert compiling.is_done(toy("a")) and compiling.is_done(toy("b"))


def test_a_kernel_follows_the_servers_progress_and_does_not_repeat_its_work(toys, capsys):
    toys.hold.touch()
    server, heard = compiling.in_background([toy("a")]), set()
    toys.child()
    direct = threading.Thread(target=readiness.wait_for_other_compile.__wrapped__, args=["a"])
    direct.start()

    def report(share):
        heard.add(share)
        if len(heard) > 2 and toys.hold.exists():
            assert direct.is_alive() and not readiness.is_ready("a")
            toys.hold.unlink()

    readiness.wait_for("a", report)
    server.join(), direct.join()
    assert toys.started == ["a"] and readiness.is_ready("a") and len(heard) > 2
    assert "Waiting for fast code" in capsys.readouterr().err


def test_with_no_server_a_kernel_has_a_child_do_it_even_if_it_stops_waiting(toys):
    with pytest.raises(ZeroDivisionError):
        readiness.wait_for("a", lambda _: 1 / 0)
    until(lambda: readiness.is_ready("a"))
    assert compiling.is_done(toy("a")) and int(toys.log.read_text().split()[1]) != os.getpid()


def test_a_cache_that_cannot_be_written_starts_no_child_and_the_kernel_does_the_work_itself(toys):
    toys.cache.write_text("a file where the folder should be")
    assert compiling.compile_all([toy("a")]) == ["a"] and toys.started == []
    readiness.wait_for("a", lambda _: None)
    assert toys.log.read_text() == f"a {os.getpid()}\n"


def test_a_job_is_not_done_once_a_file_is_damaged_or_gone_or_the_code_has_changed(toys, monkeypatch):
    assert compiling.ensure_compiled(toy("a"))
    for path in toys.cache / "kernels/a.bin", toys.cache / "kernels/a.done":
        whole = path.read_bytes()
        path.write_bytes(whole[:-1] + b"?")
        assert not compiling.is_done(toy("a"))
        path.unlink()
        assert not compiling.is_done(toy("a"))
        path.write_bytes(whole)
    assert compiling.is_done(toy("a"))
    for path in toys.cache.rglob("a.*"):
        path.write_bytes(b"\xff")
    assert compiling.ensure_compiled(toy("a")) and toys.started == ["a", "a"]
    monkeypatch.setattr(compiling, "_code_version", lambda: "a later release")
    assert not compiling.is_done(toy("a"))


def test_a_job_has_not_failed_if_another_process_writes_one_of_its_kernels_again(toys):
    assert compiling.compile_all([toy("shared")]) == []
    assert compiling.is_done(toy("shared")) and toys.started == ["shared"]


def test_a_faulty_job_is_named_with_its_error_and_the_others_are_done(toys, capfd):
    assert compiling.compile_all([toy("faulty"), toy("a")]) == ["faulty"]
    assert sorted(toys.started) == ["a", "faulty"] and "AssertionError" in capfd.readouterr().err


@pytest.mark.parametrize(("module", "settings"), [(course, (Path(), 1, False)), (play, ("", 1, "", "", ""))])
def test_each_server_begins_by_starting_it(module, settings, monkeypatch):
    monkeypatch.setenv("FORSALE_FURNACE_APP", "")  # so that it is put back
    monkeypatch.setattr(compiling, "in_background", sys.exit)
    monkeypatch.setattr(serving, "jupyter_arguments", None)  # no server may start
    with pytest.raises(SystemExit):
        module._serve(*settings)


def test_the_share_grows_with_the_work_and_stays_below_the_whole_on_a_slow_machine():
    job = compiling.coach_job("furnace-solo")
    shares = [compiling.estimated_share(part * job.seconds, job) for part in (0, 0.25, 0.5, 1, 3)]
    assert shares == sorted(set(shares)) and shares[0] == 0 and 0.8 < shares[3] < shares[4] < 1


def test_every_game_has_a_job():
    assert {job.name for job in compiling.JOBS} >= set(GAMES)


@pytest.mark.compiled
def test_every_job_names_a_function():
    assert all(callable(resolve_name(job.function)) for job in compiling.JOBS)

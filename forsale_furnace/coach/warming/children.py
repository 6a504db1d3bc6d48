"""Having a job done once, by a child of this process or of whichever came first."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress

from . import notes
from .jobs import Job, Report

POLL = 0.2  # seconds
_NICENESS = 10


def see_done(job: Job, report: Report = lambda _: None, *, humbly: bool = False, aloud: bool = False) -> bool:
    """Whether the job is in the cache in the end. `humbly` gives way to other programs, and `aloud` shows errors."""
    while not notes.is_done(job.name):
        with notes.claim(job.name) as is_ours:
            if is_ours:
                return notes.is_done(job.name) or _by_a_child(job, report, humbly, aloud)
        report(notes.share_of(job.name) or 0.0)
        time.sleep(POLL)
    return True


def _by_a_child(job: Job, report: Report, humbly: bool, aloud: bool) -> bool:
    notes.tell_share(job.name, told := 0.0)
    if notes.share_of(job.name) != told:  # the cache cannot be written, so the child's work would be lost
        return False
    with suppress(OSError), _started(job, humbly, aloud) as child:
        for line in child.stdout or ():
            with suppress(ValueError):  # a library's own output
                if (share := float(line)) != told:
                    notes.tell_share(job.name, told := share)
            report(told)
        if child.wait() == 0:  # even if the note is out of date already, since another job wrote a shared kernel again
            return True
    return notes.is_done(job.name)


def _started(job: Job, humbly: bool, aloud: bool) -> subprocess.Popen[bytes]:
    """In a group of its own, so that interrupting a notebook's cell does not end it."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS * humbly
        flags |= 0 if aloud else subprocess.CREATE_NO_WINDOW
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", str(__package__), json.dumps(job)],  # -P: nothing from the user's folder
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=None if aloud else subprocess.DEVNULL,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        process_group=None if sys.platform == "win32" else 0,
        creationflags=flags,
    )
    if sys.platform != "win32" and humbly:
        with suppress(OSError):  # it is lower already
            os.setpriority(os.PRIO_PROCESS, child.pid, _NICENESS)
    return child

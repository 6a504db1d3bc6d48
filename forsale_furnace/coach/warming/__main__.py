"""The child process. It does the job in its argument, and lives only as long as its parent listens."""

import json
import os
import sys
import threading
import time
from pathlib import Path
from typing import Any

from ...storage.cache import cache_folder
from . import notes
from .jobs import Job, Run

_BEAT = 0.25  # seconds


def _report(run: Run) -> None:
    """Writing fails once the parent is gone, however it ended. Reading would block the loading of DLLs on Windows."""
    try:
        while True:
            os.write(1, f"{run.share:.2f}\n".encode())
            time.sleep(_BEAT)
    except OSError:
        os._exit(1)


def main() -> None:
    job, folder = Job(*json.loads(sys.argv[1])), cache_folder()
    run, used = Run(job), set[str]()

    def note_file(event: str, details: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(details[0], str | Path) and Path(details[0]).is_relative_to(folder):
            used.add(Path(details[0]).relative_to(folder).as_posix())

    sys.stdout = sys.stderr
    sys.addaudithook(note_file)
    threading.Thread(target=_report, args=[run], daemon=True).start()
    run.to_the_end()
    notes.mark_done(job.name, sorted(used))


if __name__ == "__main__":
    main()

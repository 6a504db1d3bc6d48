"""Time and peak memory of each notebook, run from top to bottom on one core with the kernels already compiled.

python benchmarks/notebooks.py [NAME...]
"""

from __future__ import annotations

import contextlib
import os
import sys
import tempfile
import time
from pathlib import Path

import nbformat
import psutil
from nbclient import NotebookClient

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from scripts.rebuild_notebooks import kernel_settings, notebooks_named

MOST_SECONDS, MOST_MEGABYTES = 30, 700

# Run as a last cell. The system's own high-water mark misses no peak, as sampling would.
PROBE = """
import sys, time
if sys.platform == "win32":
    import psutil
    peak = psutil.Process().memory_info().peak_wset
else:
    import resource
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(time.process_time(), peak / 1e6)
"""


def measure(path: Path) -> tuple[float, float, float]:
    """Seconds on the clock, with the kernel's start; seconds of its CPU time; and its peak memory in MB."""
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(PROBE))
    ends = []
    with tempfile.TemporaryDirectory() as scratch:
        client = NotebookClient(
            notebook,
            kernel_name="python3",
            extra_arguments=["--log-level=ERROR"],
            store_widget_state=False,
            resources={"metadata": {"path": scratch}},
            on_cell_executed=lambda **_: ends.append(time.perf_counter()),
        )
        started = time.perf_counter()
        client.execute(env=os.environ | kernel_settings(scratch))
    cpu, megabytes = map(float, notebook.cells[-1].outputs[-1].text.split()[-2:])
    return ends[-1] - started, cpu, megabytes


def main() -> int:
    cores = "all cores, since this system cannot restrict them"
    with contextlib.suppress(AttributeError):
        psutil.Process().cpu_affinity(psutil.Process().cpu_affinity()[:1])
        cores = "one core"
    print(f"On {cores}. The limits are {MOST_SECONDS} s and {MOST_MEGABYTES} MB.\n")
    print("| notebook | time (s) | CPU time (s) | peak memory (MB) | |\n|---|---:|---:|---:|---|")
    missed = False
    for path in notebooks_named(sys.argv[1:]):
        seconds, cpu, megabytes = measure(path)
        over = seconds > MOST_SECONDS or megabytes > MOST_MEGABYTES
        missed |= over
        print(f"| {path.stem} | {seconds:.1f} | {cpu:.1f} | {megabytes:.0f} | {'over the limit' * over} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())

"""Time and peak memory of each notebook, run from top to bottom on one core with the kernels already compiled.

Then the peak memory of a Binder session, in which a learner runs one notebook after another and closes none.

python benchmarks/notebooks.py [NAME...]

It prints every notebook's figures, and writes a summary into the page. The status is 1 if a limit is passed.
"""

from __future__ import annotations

import contextlib
import json
import os
import secrets
import sys
import tempfile
import threading
import time
from pathlib import Path

import nbformat
import psutil
from jupyter_client import BlockingKernelClient
from nbclient import NotebookClient

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "browser"))

from figures import markdown, publish
from lab import ask, free_port, serving

from scripts.rebuild_notebooks import FOLDER, kernel_settings, notebooks_named

MOST_SECONDS, MOST_MEGABYTES, SESSION_MEGABYTES = 30, 700, 2000
LONGER = {"23": 90}  # seconds, for the notebook that trains a bot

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


def session_peak(paths: list[Path], scratch: Path) -> float:
    """The most MB that the server and its kernels hold together, with shared pages counted once."""
    port, token = free_port(), secrets.token_hex(16)
    kernels = f"http://127.0.0.1:{port}/api/kernels?token={token}"
    env = os.environ | kernel_settings(str(scratch)) | {"JUPYTER_TOKEN": token, "JUPYTER_RUNTIME_DIR": str(scratch)}
    env["MEM_LIMIT"] = str(2 * 2**30)
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
    command += [f"--config={FOLDER.parent / 'binder/jupyter_server_config.py'}", f"--ServerApp.root_dir={scratch}"]
    totals, finished = [], threading.Event()

    def watch(server: psutil.Process) -> None:
        while not finished.wait(0.2):
            with contextlib.suppress(psutil.Error):
                sizes = [process.memory_full_info() for process in (server, *server.children(recursive=True))]
                totals.append(sum(getattr(size, "pss", size.rss) for size in sizes))

    with serving(command, kernels, scratch / "log", env) as server:
        threading.Thread(target=watch, args=[psutil.Process(server.pid)], daemon=True).start()
        for path in paths:
            run_in_kernel(path, scratch / f"kernel-{json.loads(ask(kernels, 'POST'))['id']}.json")
        finished.set()
    return max(totals) / 1e6


def run_in_kernel(path: Path, connection_file: Path) -> None:
    client = BlockingKernelClient(connection_file=str(connection_file))
    client.load_connection_file()
    client.start_channels(hb=False)
    client.wait_for_ready(120)
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code":
            reply = client.execute_interactive(cell.source, timeout=600, output_hook=lambda _: None)["content"]
            assert reply["status"] == "ok", f"{path.name}: {reply.get('evalue')}"
    client.stop_channels()


def main() -> int:
    cores = "all cores"
    with contextlib.suppress(AttributeError):
        psutil.Process().cpu_affinity(psutil.Process().cpu_affinity()[:1])
        cores = "one core"
    paths = notebooks_named(sys.argv[1:])
    measured = {path.stem: measure(path) for path in paths}
    with tempfile.TemporaryDirectory() as scratch:
        together = session_peak(paths, Path(scratch))
    rows = [(name, f"{clock:.1f} s", f"{cpu:.1f} s", f"{peak:.0f} MB") for name, (clock, cpu, peak) in measured.items()]
    print(markdown(["notebook", f"time on {cores}", "CPU time", "peak memory"], rows), end="\n\n")
    seconds, _, megabytes = zip(*measured.values(), strict=True)
    summary = (
        f"On {cores}, a notebook takes {min(seconds):.1f} to {max(seconds):.1f} s and {min(megabytes):.0f} to "
        f"{max(megabytes):.0f} MB at its peak. All in one session, with Binder's settings and none closed, they and "
        f"the server take {together:.0f} MB."
    )
    publish("notebooks", summary, trial=bool(sys.argv[1:]))
    over = any(
        clock > LONGER.get(name[:2], MOST_SECONDS) or peak > MOST_MEGABYTES
        for name, (clock, _, peak) in measured.items()
    )
    return int(over or together > SESSION_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())

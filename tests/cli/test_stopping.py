"""Ctrl+C stops the app, also where a signal wakes no event loop, as on Windows."""

import os
import signal
import subprocess
import sys

import pytest
from lab import free_port

# Another thread takes the signal, so the loop's wait is not cut short and Python hears of it only once it runs again.
DEAF_WHILE_WAITING = """
import signal, sys, threading
from forsale_furnace.cli import main, serving

signal.signal(signal.SIGINT, signal.default_int_handler)
signal.set_wakeup_fd = lambda *_, **__: -1
threading.Thread(target=threading.Event().wait, daemon=True).start()
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
serving.warm_up = lambda: None
serving.announce = lambda *_: None

import selectors
select = selectors.DefaultSelector.select
def telling(selector, timeout=None):
    if timeout is None or timeout > 0.1:
        print("waiting", flush=True)
    return select(selector, timeout)
selectors.DefaultSelector.select = telling
sys.exit(main())
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it imitates Windows with a signal mask")
def test_ctrl_c_stops_an_app_that_nobody_visits(tmp_path):
    command = [sys.executable, "-c", DEAF_WHILE_WAITING, "play", "--no-browser", f"--port={free_port()}"]
    env = os.environ | {"JUPYTER_CONFIG_DIR": str(tmp_path)}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout.readline() == "waiting\n"
            with pytest.raises(subprocess.TimeoutExpired):
                server.wait(0.3)  # now it is well inside that wait
            server.send_signal(signal.SIGINT)
            assert (server.communicate(timeout=30)[1], server.returncode) == ("", 0)
        finally:
            server.kill()

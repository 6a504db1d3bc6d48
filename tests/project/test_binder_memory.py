"""Which kernels Binder's settings shut down when memory is short."""

import asyncio
import runpy
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from traitlets.config import Config

SETTINGS = Path(__file__).parents[2] / "binder/jupyter_server_config.py"


@pytest.mark.parametrize(("grace", "left"), [(3600, ["busy", "newest"]), (0, ["busy"])])
def test_a_kernel_that_has_just_started_is_spared_though_an_older_one_is_busy(tmp_path, grace, left):
    thrifty = runpy.run_path(str(SETTINGS), {"get_config": Config})["ThriftyKernelManager"]

    async def survivors():
        manager = thrifty(budget_mb=0, grace_seconds=grace, cull_idle_timeout=3600, connection_dir=str(tmp_path))
        try:
            kernels = {name: await manager.start_kernel() for name in ("busy", "idle", "newest")}
            manager.stop_watching_activity(kernels["busy"])
            manager.get_kernel(kernels["busy"]).execution_state = "busy"
            await manager.cull_kernels()
            return [name for name, kernel_id in kernels.items() if kernel_id in manager]
        finally:
            await manager.shutdown_all(now=True)

    with ThreadPoolExecutor(1) as thread:  # Playwright may hold this thread's event loop
        assert thread.submit(asyncio.run, survivors()).result() == left

"""Which kernels Binder's settings shut down, and when."""

import asyncio
import runpy
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from traitlets.config import Config

SETTINGS = Path(__file__).parents[2] / "binder/jupyter_server_config.py"


def kernel_manager(config=None, **traits):
    config = config or Config()
    return runpy.run_path(str(SETTINGS), {"get_config": lambda: config})["ThriftyKernelManager"](
        config=config, **traits
    )


@pytest.mark.parametrize(("limit", "budget"), [(str(2 * 2**30), 1747), ("1000000000", 600)])
def test_the_budget_follows_binders_limit(monkeypatch, limit, budget):
    monkeypatch.setenv("MEM_LIMIT", limit)
    assert kernel_manager().budget_mb == budget


@pytest.mark.parametrize("limit", ["", "0", "-1", "lots"])
def test_without_a_limit_the_budget_follows_the_machine(monkeypatch, limit):
    monkeypatch.setenv("MEM_LIMIT", limit)
    assert 0 < psutil.virtual_memory().total / 1e6 - kernel_manager().budget_mb < 500


def test_the_operators_idle_limit_stands():
    theirs = {"cull_idle_timeout": 600, "cull_interval": 60, "cull_connected": True}
    manager = kernel_manager(Config({"MappingKernelManager": dict(theirs)}))
    assert {name: getattr(manager, name) for name in theirs} == theirs


@pytest.mark.parametrize(("grace", "left"), [(3600, ["busy", "newest"]), (0, ["busy"])])
def test_a_kernel_that_has_just_started_is_spared_though_an_older_one_is_busy(tmp_path, grace, left):
    async def survivors():
        manager = kernel_manager(budget_mb=0, grace_seconds=grace, connection_dir=str(tmp_path))
        try:
            manager._looks.callback_time = 3_600_000  # so that the only look is the one below
            kernels = {name: await manager.start_kernel() for name in ("busy", "idle", "newest")}
            manager.stop_watching_activity(kernels["busy"])
            manager.get_kernel(kernels["busy"]).execution_state = "busy"
            await manager.make_room()
            return [name for name, kernel_id in kernels.items() if kernel_id in manager]
        finally:
            await manager.shutdown_all(now=True)

    with ThreadPoolExecutor(1) as thread:  # Playwright may hold this thread's event loop
        assert thread.submit(asyncio.run, survivors()).result() == left

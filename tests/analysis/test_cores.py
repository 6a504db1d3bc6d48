"""How many cores a simulation takes, on a host with 64."""

import loky
import pytest

import forsale_furnace as ff
from forsale_furnace.analysis import workers


@pytest.mark.parametrize(("allowed", "limit", "cores"), [(64, 1, 1), (1, 64, 1)])
def test_the_tightest_limit_counts(monkeypatch, allowed, limit, cores):
    monkeypatch.setattr("os.cpu_count", lambda: 64)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(allowed), raising=False)
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", str(limit))
    assert workers.usable_cores() == cores


@pytest.mark.compiled
def test_a_simulation_takes_the_cores_that_loky_counts(monkeypatch):
    sizes, pool = [], workers.ThreadPoolExecutor
    monkeypatch.setattr(loky, "cpu_count", lambda: 3)
    monkeypatch.setattr(workers, "ThreadPoolExecutor", lambda size, **more: sizes.append(size) or pool(size, **more))
    ff.simulate("forsale-solo", "random", games=1000)
    assert sizes == [3]

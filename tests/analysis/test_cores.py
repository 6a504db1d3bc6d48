"""How many cores a simulation takes, on a host with 64."""

import pytest

from forsale_furnace.analysis import workers

V1 = "3:cpuset:/\n2:cpu,cpuacct:/pods/ours\n1:memory:/pods/ours\n"


def version_1(folder, quota):
    return {
        f"cpu,cpuacct/{folder}/cpu.cfs_quota_us": f"{quota}\n",
        f"cpu,cpuacct/{folder}/cpu.cfs_period_us": "100000\n",
    }


@pytest.mark.parametrize(
    ("limit", "groups", "files", "cores"),
    [
        ("", None, {}, 64),
        ("1.0", None, {}, 1),
        ("0.25", None, {}, 1),
        ("2.5", None, {}, 3),
        *((limit, None, {}, 64) for limit in ("100", "0", "-1", "nan", "inf", "two")),
        ("", "0::/\n", {"cpu.max": "200000 100000\n"}, 2),
        ("", "0::/\n", {"cpu.max": "max 100000\n"}, 64),
        ("", "0::/a/b\n", {"a/b/cpu.max": "max 100000\n", "a/cpu.max": "150000 50000\n"}, 3),
        ("", "0::/a\n", {"other/cpu.max": "100000 100000\n"}, 64),
        ("", V1, version_1("pods/ours", 400000), 4),
        ("", V1, version_1(".", 100000), 1),
        ("", V1, version_1(".", -1), 64),
        ("4", "0::/\n", {"cpu.max": "200000 100000\n"}, 2),
        ("1", "0::/\n", {"cpu.max": "200000 100000\n"}, 1),
        ("", "0::/\n", {"cpu.max": "1 0"}, 64),
        ("2", "nonsense", {}, 2),
    ],
)
def test_the_tightest_limit_counts(monkeypatch, tmp_path, limit, groups, files, cores):
    for name, text in (files | ({"own": groups} if groups else {})).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(workers, "_OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(workers, "_ALL_GROUPS", tmp_path)
    monkeypatch.setenv("CPU_LIMIT", limit)
    assert workers.usable_cores() == cores

"""Check that the pins install from wheels alone on each system and Python, by resolving for it. Nothing is installed.

python -m scripts.check_pins
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .check_python import VERSIONS, objection

ROOT = Path(__file__).resolve().parents[1]
PINS = ["binder/requirements.txt", "requirements-dev.txt"]
OLDEST_MACOS = "13.0"
# With uv's name for each.
SYSTEMS = {
    "linux-x86_64": "x86_64-manylinux_2_28",
    "linux-aarch64": "aarch64-manylinux_2_28",
    "win-amd64": "x86_64-pc-windows-msvc",
    "macosx-arm64": "aarch64-apple-darwin",
    "macosx-x86_64": "x86_64-apple-darwin",
}


def fault(system: str, version: tuple[int, int]) -> str:
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", *PINS, "--only-binary=:all:"]
    command += [f"--python-platform={SYSTEMS[system]}", "--python-version={}.{}".format(*version)]
    command += ["--no-header", "--no-annotate", "--color=never", f"--python={sys.executable}"]
    env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    resolved = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, encoding="utf-8")
    if resolved.returncode:
        return resolved.stderr.strip()
    lines = [line for name in PINS for line in (ROOT / name).read_text(encoding="utf-8").splitlines()]
    loose = set(resolved.stdout.split()) - {line.split()[0] for line in lines}
    return f"Not pinned: {', '.join(sorted(loose))}. Run `make pins`." if loose else ""


def main() -> int:
    machines = [(system, version) for system in SYSTEMS for version in VERSIONS if not objection(system, version)]
    with ThreadPoolExecutor(4) as pool:
        faults = list(pool.map(lambda machine: fault(*machine), machines))
    for (system, (major, minor)), found in zip(machines, faults, strict=True):
        if found:
            print(f"{system}, Python {major}.{minor}: {found}", file=sys.stderr)
    print(f"The pins install from wheels on {faults.count('')} of {len(machines)} pairs of system and Python.")
    return int(any(faults))


if __name__ == "__main__":
    sys.exit(main())

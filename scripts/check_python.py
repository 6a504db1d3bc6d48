"""Say so before installing if the pins have no wheels for this Python. It must run on an old Python too."""

import platform
import sys
import sysconfig

VERSIONS = [(3, minor) for minor in range(11, 16)]
LAST_ON_INTEL_MACS = (3, 13)


def objection(system, version):
    """`system` is as in a wheel's name, such as "win-amd64" or "macosx-x86_64"."""
    if system == "win-arm64":
        return "Some packages have no wheels for Windows on Arm. Install the x64 Python, and name it with PYTHON=."
    is_intel_mac = system == "macosx-x86_64"
    last = LAST_ON_INTEL_MACS if is_intel_mac else VERSIONS[-1]
    if VERSIONS[0] <= version <= last:
        return ""
    where = " on an Intel Mac" if is_intel_mac else ""
    oldest, newest, found = (f"{major}.{minor}" for major, minor in (VERSIONS[0], last, version))
    return f"This is Python {found}, and{where} the kit needs {oldest} to {newest}. Try: make lab PYTHON=python{newest}"


if __name__ == "__main__":
    # A Mac's Python may be built for both processors, and on Windows the processor may not be the Python's.
    here = f"macosx-{platform.machine()}" if sys.platform == "darwin" else sysconfig.get_platform()
    sys.exit(objection(here, sys.version_info[:2]) or 0)

"""Where the benchmarks put what they measure: a section each of docs/figures.md."""

import os
import platform
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

PAGE = Path(__file__).resolve().parents[1] / "docs" / "figures.md"


def markdown(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in [head, ["---"] * len(head), *rows])


def machine() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    cpu = next((line.partition(":")[2].strip() for line in lines if "model name" in line), platform.processor())
    return f"{cpu}, {os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}"


def with_section(page: str, section: str, *parts: str) -> str:
    start, end = f"<!-- {section} -->", f"<!-- /{section} -->"
    found = re.search(f"{start}.*{end}", page, re.DOTALL)
    if not found:
        raise LookupError(f"{PAGE.name} has no section {section}.")
    return page.replace(found[0], "\n\n".join([start, *parts, end]))


def publish(section: str, *parts: str, trial: bool = False) -> None:
    """Print the figures and, unless the run was only a trial, write them into the page."""
    print("\n\n".join(parts), flush=True)
    if not trial:
        page = with_section(PAGE.read_text(encoding="utf-8"), section, *parts, f"Measured on {machine()}.")
        PAGE.write_text(page, encoding="utf-8")

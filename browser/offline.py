"""Write a built site's service worker, with the list of the files that it keeps."""

import hashlib
import json
import sys
from base64 import b64encode
from pathlib import Path

SCRIPT = Path(__file__).parent / "page" / "sw.js"


def write_service_worker(site: Path) -> None:
    def within(folder: str) -> list[str]:
        return sorted(path.relative_to(site).as_posix() for path in (site / folder).rglob("*") if path.is_file())

    def check(path: str) -> str:
        return f"sha256-{b64encode(hashlib.sha256((site / path).read_bytes()).digest()).decode()}"

    shared = within("edition")
    for_app = [path for path in shared if not path.startswith(("edition/kernel-", "edition/lite-"))]
    # Each list begins with its page.
    needs = {
        "play": ["play/index.html", *within("play"), *for_app],
        "lite": ["lite/lab/index.html", *within("lite"), *shared],
    }
    checks = {path: check(path) for paths in needs.values() for path in paths}
    constants = {
        "VERSION": hashlib.sha256(json.dumps(checks).encode()).hexdigest()[:12],
        "CHECKS": checks,
        "PARTS": needs,
    }
    head = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in constants.items())
    (site / "sw.js").write_text(head + SCRIPT.read_text(encoding="utf-8"), encoding="utf-8")


if __name__ == "__main__":
    write_service_worker(Path(sys.argv[1]))

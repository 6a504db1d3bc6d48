"""Write the links to the site and to Binder into the README.

python scripts/badges.py [URL]

Without a URL, it takes the address of the git remote `origin`.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote, urlsplit

from forsale_widgets.common.links import play_address

ROOT = Path(__file__).resolve().parents[1]
START, END = "<!-- badges -->", "<!-- /badges -->"
WAYS_IN = {"Play in your browser": "", "Learn the rules": "#learn/1"}
LINKS = {
    "learn": "lab/tree/notebooks/01-start-here.ipynb",
    "play": "voila/render/forsale_furnace/cli/static/play.ipynb",
    "automa economics": "lab/tree/notebooks/20-why-the-automa-is-rich.ipynb",
}


def binder_name(url: str) -> str:
    """How Binder names a repository. A user name or password in the address is left out."""
    address = urlsplit(re.sub(r"^(?:[\w.-]+@)?([\w-]+(?:\.[\w-]+)+)[:/](?!//)", r"ssh://\1/", url.strip()))
    path = address.path.strip("/").removesuffix(".git")
    if address.scheme not in ("https", "http", "ssh", "git") or not address.hostname or "/" not in path:
        raise ValueError("That is not the address of a public repository, such as https://github.com/OWNER/NAME.")
    if address.hostname.removeprefix("www.") == "github.com":
        return "gh/" + quote("/".join(path.split("/")[:2]))
    if address.hostname == "gitlab.com":
        return "gl/" + quote(path.partition("/-/")[0], safe="")
    port = f":{address.port}" if address.port and address.scheme == "https" else ""
    return "git/" + quote(f"https://{address.hostname}{port}/{path}.git", safe="")


def site_links(url: str) -> list[str]:
    """A paragraph, if the repository is on GitHub. Elsewhere the site's address cannot be told."""
    host, _, name = binder_name(url).partition("/")
    play = host == "gh" and play_address(f"https://github.com/{name}")
    return [" · ".join(f"**[{words}]({play}{place})**" for words, place in WAYS_IN.items()), ""] if play else []


def with_badges(readme: str, url: str) -> str:
    before, _, rest = readme.partition(START)
    _, found, after = rest.partition(END)
    if not found:
        raise ValueError(f"The README needs a line {START} and, below it, a line {END}.")
    badges = [
        f"[![Binder: {label}](https://img.shields.io/badge/Binder-{quote(label)}-579aca)]"
        f"(https://mybinder.org/v2/{binder_name(url)}/HEAD?urlpath={quote(page, safe='')})"
        for label, page in LINKS.items()
    ]
    return "\n".join([before + START, *site_links(url), *badges, END + after])


def remote() -> str:
    asked = subprocess.run(["git", "remote", "get-url", "origin"], cwd=ROOT, capture_output=True, text=True)
    if asked.returncode:
        raise ValueError("There is no git remote named origin. Give the address: make badges URL=https://...")
    return asked.stdout


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("url", nargs="?", metavar="URL")
    readme = ROOT / "README.md"
    try:
        url = parser.parse_args().url or remote()
        text = with_badges(readme.read_text(encoding="utf-8"), url)
    except (ValueError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    readme.write_text(text, encoding="utf-8", newline="\n")
    if site_links(url):
        print("The README has its links. Those to the site work once GitHub Pages is set to deploy from Actions.")
    else:
        print("The README has its Binder links. The site's address is known only on GitHub, so link to it yourself.")
    return 0


if __name__ == "__main__":
    sys.exit(main())

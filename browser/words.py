"""Print, as JSON, all the words that the browser edition shows before Python is there, or without it.

A process has one language, so the build runs this once for each.
"""

import json
from unittest.mock import patch

import mistune

from forsale_furnace.cli.lab_extension import words_in
from forsale_furnace.rules.language import current, tr, tr_in
from forsale_furnace.storage.edition import BROWSER
from forsale_widgets.common.panel import static
from forsale_widgets.home.menu import App, language_switch
from forsale_widgets.lessons.syllabus import chapters

NOTICES = {
    "refused": tr(
        "This browser will not store anything, so your games and progress go when this tab closes. You can play on, "
        "and download them under My games."
    ),
    "full": tr(
        "This browser's storage is full, so your latest moves go when this tab closes. You can play on, and download "
        "your games under My games."
    ),
    "downloading": tr("Downloading the kit: {percent}%."),
    "starting": tr("Starting…"),
    "choose": tr("You can choose already."),
    "returning": tr("Your page opens in a moment."),
    "opening": tr("{name} opens in a moment."),
    "failed": tr(
        "The kit has stopped, or could not start. Your saved games are not affected. Reload the page to try again. "
        "({cause})"
    ),
    "broken": tr(
        "The kit's download broke off. Your saved games are not affected. Check your connection, and try again."
    ),
    "stalled": tr(
        "The kit's download has stood still for a while. You can wait, or check your connection and try again."
    ),
    "offline": tr("The kit now works offline on this device."),
    "sentences": tr_in("sentences", "{first} {then}"),
    "retry": tr_in("download", "Try again"),
    "busy": tr("Python is busy…"),
    "reload": tr("Reload the page"),
    "ok": tr("OK"),
}
PAGE = {
    "title": tr("For Sale and Furnace"),
    "short_name": tr("Sale & Furnace"),
    "description": tr("Learn and play the solo and two-player variants. An unofficial kit."),
    "starting": NOTICES["starting"],
    "not_fetched": tr("The kit could not be fetched. Check your connection, and reload the page."),
    "no_script": tr(
        'The kit needs JavaScript. The <a href="../index.html">manual and the course\'s pictures</a> do not.'
    ),
    "too_old": tr(
        "This browser cannot run the kit. It needs iOS or Safari 16.4, or a recent Chrome, Edge or Firefox, with "
        "WebAssembly on. On an iPhone, Lockdown Mode turns that off."
    ),
}
SERVICE_WORKER = {
    "updating": tr("A new version of the kit is on its way. Your games are kept."),
    "not_kept": tr(
        'This page needs the internet the first time that you read it. <a href="{app}">The app</a> does not.'
    ),
}
RESTORING_IN_LITE = {
    "restore-tip": tr("Put the notebook back as it came. Your version is kept as a copy."),
    "restored-with-copy": tr("The notebook is as it came. Your version is kept as {copy}."),
}


def first_screen() -> dict[str, str]:
    """Return the real menu and the course's first words."""
    with patch("forsale_furnace.storage.edition.current", BROWSER):
        menu, start = App().menu, chapters()[1]
    words = [start.opening.text, *(section.text for section in start.sections if not section.code)][:2]
    screen = {"menu": menu.html, "table_css": static("panel.css") + menu._css, "switch": language_switch(current())}
    return screen | {"reading": str(mistune.html("\n\n".join(words)))}


if __name__ == "__main__":
    lite = words_in(current()) | RESTORING_IN_LITE
    print(json.dumps({"page": PAGE | first_screen(), "notices": NOTICES, "worker": SERVICE_WORKER, "lite": lite}))

"""A made-up language, in which every letter of the catalogue is full-width. So a plain English word has escaped."""

import calendar
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages import Catalog

import forsale_furnace as ff
from forsale_furnace.bots import BOTS
from forsale_furnace.cli.commands import COMMANDS
from forsale_furnace.rules.games import GAMES
from forsale_furnace.rules.language import DOMAIN
from scripts import catalogue

pytestmark = pytest.mark.compiled
HELPERS = Path(__file__).parents[1] / "helpers"
NOT_WORDS = "fonts", "code pages"  # contexts
KEPT = re.compile(r"(\{[^{}]*\}|<[^>]*>|&\w+;|\]\([^)]*\)|`+[^`]+`+|%(?:\(\w+\))?[sr])")
WIDE = {letter: letter + 0xFEE0 for letter in [*range(65, 91), *range(97, 123)]}
OPTIONS = [name for game in GAMES.values() for name in game.options_type.described()]
MONTHS = "|".join(calendar.month_abbr[1:])  # a language gives its own form of a date
ON_SCREEN = "|".join([*map(re.escape, sorted(ff.RULES, key=len, reverse=True)), MONTHS])
# In a terminal, also what is typed there.
TYPED = ["forsale-furnace", *GAMES, *BOTS, *COMMANDS, *OPTIONS, r"--[a-z-]+", r"[A-Z]{4,}", r"[\w-]+\.(?:txt|csv)"]
ALLOWED = dict.fromkeys(("course", "games", "explorers"), ON_SCREEN)
ALLOWED["library"] = "|".join([ON_SCREEN, *sorted(TYPED, key=len, reverse=True)])


def widened(text):
    return "".join(part if n % 2 else part.translate(WIDE) for n, part in enumerate(KEPT.split(text)))


@pytest.fixture(scope="module")
def locale(tmp_path_factory):
    """A third language, added as data alone."""
    folder, pseudo = tmp_path_factory.mktemp("locale"), Catalog("en", fuzzy=False)
    for message in catalogue.template():
        if message.id and message.context not in NOT_WORDS:
            words = tuple(map(widened, message.id)) if message.pluralizable else widened(message.id)
            pseudo.add(message.id, words, context=message.context)
    (folder / "xx" / "LC_MESSAGES").mkdir(parents=True)
    (folder / "xx" / "LC_MESSAGES" / f"{DOMAIN}.mo").write_bytes(catalogue.compiled(pseudo))
    (folder / "languages.json").write_text(json.dumps({"en": widened("English"), "xx": widened("Wide")}))
    return folder


@pytest.mark.parametrize("part", ALLOWED)
def test_no_word_escapes_the_catalogue(locale, part, tmp_path):
    env = os.environ | {"FORSALE_FURNACE_LANGUAGE": "xx", "PYTHONUTF8": "1", "TQDM_DISABLE": "1"}
    command = [sys.executable, HELPERS / "tour.py", part, locale]
    done = subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    texts = list(map(json.loads, done.stdout.splitlines()))
    assert len(texts) > 200
    assert [text for text in texts if re.search("[A-Za-z]{2}", re.sub(ALLOWED[part], "", text))] == []

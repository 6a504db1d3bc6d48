"""A made-up language, in which every letter of the catalogue is full-width. So a plain English word has escaped."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages import Catalog

from forsale_furnace.rules.language import DOMAIN
from scripts import catalogue

pytestmark = pytest.mark.compiled
HELPERS = Path(__file__).parents[1] / "helpers"
NOT_WORDS = "fonts", "code pages"  # contexts
KEPT = re.compile(r"(\{[^{}]*\}|<[^>]*>|&\w+;|\]\([^)]*\)|`+[^`]+`+|%(?:\(\w+\))?[sr])")
WIDE = {letter: letter + 0xFEE0 for letter in [*range(65, 91), *range(97, 123)]}
# What is the same in every language.
ALLOWED = re.compile(r"NOTHING")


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


@pytest.mark.parametrize("part", ["course", "games", "explorers", "library"])
def test_no_word_escapes_the_catalogue(locale, part, tmp_path):
    env = os.environ | {"FORSALE_FURNACE_LANGUAGE": "xx", "PYTHONUTF8": "1", "TQDM_DISABLE": "1"}
    command = [sys.executable, HELPERS / "tour.py", part, locale]
    done = subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    texts = list(map(json.loads, done.stdout.splitlines()))
    assert len(texts) > 300
    assert [text for text in texts if re.search("[A-Za-z]{2}", ALLOWED.sub("", text))] == []

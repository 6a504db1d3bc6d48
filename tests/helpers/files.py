"""What the tests of records, decks, saves and commands share."""

import random
from pathlib import Path

import forsale_furnace as ff
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.storage.decks import write_deck

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"
CLEAN_DECK = write_deck(standard_deck())
C01 = "C01,,1 iron,1 iron,1 coal + 1 oil -> 6 money x2,two sources"  # row 7


def deck_with(row):
    """The standard deck, with another row in C01's place."""
    assert C01 in CLEAN_DECK
    return CLEAN_DECK.replace(C01, row)


def fixture(name):
    return (FIXTURES / name).read_text(encoding="utf-8")


def played(game, seed=1, moves=10_000, **options):
    state, rng = ff.new_game(game, **options), random.Random(seed)
    while state.to_move and len(state.history) < moves:
        state = state.play(state.sample_chance(rng) if state.to_move == "chance" else rng.choice(state.legal_moves()))
    return state


def full_width(text):
    return "".join(chr(ord(c) + 0xFEE0) if c.isascii() and c.isalnum() else "\u3000" if c == " " else c for c in text)


# Ways of saving any text file, none of which changes its meaning.
SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no last line end": lambda text: text.rstrip("\n"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\t\n"),
    "stray spaces": lambda text: text.replace(" ", " \u00a0").replace("\n", " \n\u3000"),
    "mark in text": lambda text: "\ufeff" + text,
    "ctrl-z": lambda text: text + "\x1a",
    "forum post": lambda text: f"```text\n{text}```\n",
    "fence after blank lines": lambda text: f"\n\n  ``` forsale-solo \n{text}  ```  \n\n",
    "fence on its lines": lambda text: f"```{text.rstrip()}```",
    "fence within talk": lambda text: f"Game over, I lost:\n````\n{text}````\nHigh score? I used ```fw.board```.",
    "tildes": lambda text: f"Look:\n~~~\n{text}~~~\nThanks!",
    "closing fence alone": lambda text: f"{text}```\n",
    "opening fence alone": lambda text: f"```\n{text}",
    "forum tags": lambda text: f"My file: [CODE]{text}[/CODE] What now?",
    "one backtick": lambda text: f"`{text}`",
    "quotation": lambda text: "Ann wrote:\n" + "".join(f"> {line}\n" for line in text.splitlines()) + "\nNice.",
    "quoted fence": lambda text: "".join(f">>{line}\n" for line in f"```\n{text}```".splitlines()),
    "lines of tildes": lambda text: f"# ~~~~~ ```\n{text}# ~~~~~ ```\n",
    "colours": lambda text: f"\x1b[32m{text}\x1b[0m",
    "upload": lambda text: memoryview(text.encode()),
} | {
    encoding: lambda text, encoding=encoding: text.replace("\n", "\r\n").encode(encoding)
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp932")
}

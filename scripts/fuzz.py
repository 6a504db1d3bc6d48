"""Fuzz the readers of records, with their positions, and of decks. It is not part of CI: turn each finding into a test.

pip install atheris
python scripts/fuzz.py record -max_total_time=120
python scripts/fuzz.py deck -max_total_time=120

Further arguments go to libFuzzer. A finding is saved in the current folder; give its file's name to run it again.
"""

import os
import random
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["forsale_furnace"]):
    import forsale_furnace as ff
    from forsale_furnace.rules.games import GAMES
    from forsale_furnace.rules.position_lines import KEYWORDS
    from forsale_furnace.storage.decks import read_deck, write_deck
    from forsale_furnace.storage.records import parse_record

FIXTURES = Path(__file__).resolve().parents[1] / "tests" / "fixtures" / "format-1"
TOKENS = [
    *("format", "set deck custom", "seed", "card ", "then", "->", "→", "x9", "×", "money", "token", "$", ",000", "```"),
    *('"', '""', "#", "＃", "'", "'=", ";", "\t", "\r", "\u3000", "\u200b", "\ufeff", "\u0301", "\x1b[0m", "\x1a", "ß"),
    *KEYWORDS,
    *(" cards", " upgraded", " capitalist", " has", " discs", " on ", " coins", " bid", " passed", " ?", " nothing"),
    *("extra-disc", "unbound", "auction", "production", "buying", "selling", "999999"),
]


def check_message(error):
    assert str(error).isprintable() and len(str(error)) < 1000, repr(error)


def record(data):
    try:
        read = parse_record(data)
    except ff.RecordError as error:
        return check_message(error)
    assert parse_record(ff.write_record(*read).encode()) == read
    if read.state.is_from_position:  # a position that is accepted can be played on, and cut again
        for state in list(played_on(read.state, 12))[::4]:
            assert ff.read_record(ff.write_record(state, history=False)).legal_moves() == state.legal_moves()


def played_on(state, moves):
    rng = random.Random(0)
    for _ in range(moves):
        if state.to_move:
            move = state.sample_chance(rng) if state.to_move == "chance" else rng.choice(state.legal_moves())
            yield (state := state.play(move))


def deck(data):
    try:
        read = read_deck(data)
    except ff.DeckError as error:
        return check_message(error)
    assert read_deck(write_deck(read).encode()) == read
    state = ff.new_game("furnace-solo", deck=read)
    state = state.play(state.seeded_chance(0))
    assert ff.read_record(ff.write_record(state).encode()) == state


def samples(target):
    """Short ones, since most of the time would go on replaying moves that no change touched."""
    for path in FIXTURES.glob("*.csv" if target is deck else "*.txt"):
        lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
        for encoding in "utf-8", "utf-16", "cp932":
            yield "".join(lines[: 42 if "furnace" in path.name or target is deck else 12]).encode(encoding)
    yield b"game forsale-duel\ncheques $7,000 12k 0\n"
    for game in GAMES if target is record else ():
        for state in list(played_on(ff.new_game(game), 200))[::7]:
            yield ff.write_record(state, history=False).encode()


def main():
    if len(sys.argv) < 2 or sys.argv[1] not in ("record", "deck"):
        sys.exit(__doc__)
    target, others = {"record": record, "deck": deck}[sys.argv[1]], sys.argv[2:]
    scratch = Path(tempfile.mkdtemp())
    (scratch / "corpus").mkdir()
    for number, sample in enumerate(samples(target)):
        (scratch / "corpus" / str(number)).write_bytes(sample)
    escaped = ("".join(f"\\x{byte:02x}" for byte in token.encode()) for token in TOKENS)
    (scratch / "tokens").write_text("".join(f'"{token}"\n' for token in escaped))
    corpus = [] if any(map(os.path.isfile, others)) else [str(scratch / "corpus")]
    atheris.Setup([sys.argv[0], f"-dict={scratch / 'tokens'}", "-timeout=10", *corpus, *others], target)
    atheris.Fuzz()


if __name__ == "__main__":
    main()

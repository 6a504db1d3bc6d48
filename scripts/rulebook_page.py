"""Write docs/rulebook.md from the library's own text. A test fails if the page is out of date."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.rules.furnace.notes import Sureness, read_note
from forsale_furnace.rules.games import GAMES
from forsale_furnace.rules.rulebook import RULES, Rule

PAGE = Path(__file__).resolve().parents[1] / "docs" / "rulebook.md"

INTRODUCTION = """\
<!-- Written by `make rulebook` from forsale_furnace/rules/rulebook.py. Edit that file, not this one. -->

# Rulebook

The rules as the kit plays them, in our own words. Errors, logs and lessons cite each rule by the id beside its title.
Where the published text is silent we had to decide: those decisions are in [Rulings](#rulings), and several of them
are [options](#options). Where the kit differs from that text, see [Departures](#departures).
For Sale counts money in thousands, so one coin is 1.
"""

SOURCES = """\
## Sources

The kit is unofficial, and was written without either publisher's rulebook.

- For Sale is by Stefan Dorra. Its base rules here follow fans' summaries of the Gryphon edition. The solo and
  two-player variants began in BoardGameGeek's variants forum; we follow the Japanese account at
  kyoheiomi.com/board-game/variant-rules/for-sale-2.
- Furnace is by Ivan Lashin and published by Hobby World. Its base rules here rest on reviews and on a digest of the
  official rules and FAQ. The solo variant also began on BoardGameGeek; we follow Kareo's Japanese account at
  bodogenavi.com/furnacesolo, with the house rules given there.
- The Furnace card values come from two fan transcriptions, github.com/dNorris-digital/FurnaceGame and
  github.com/SouleEater/Industry; for C09 the second source is a review at spielwiese.at. They have not been checked
  against a box. Of the companies, {two_sources} agree between two sources, {one_source} have one source and
  {disputed} are disputed. Each card's note says how sure it is, and you can [mend the deck](formats.md#decks).
"""

GLOSSARY = {
    "auction": "競り、オークション",
    "automa": "オートマ",
    "bid": "ビッド、入札",
    "capitalist": "資本家",
    "cheque": "小切手",
    "coal": "石炭",
    "company": "企業",
    "compensation": "補償",
    "conversion, or processing": "加工",
    "disc": "資本ディスク",
    "dummy": "ダミー",
    "extraction": "抽出",
    "For Sale": "フォー・セール",
    "Furnace": "ファーナス",
    "iron": "鉄",
    "money": "お金",
    "oil": "オイル",
    "production": "生産",
    "property": "物件",
    "resource": "資源",
    "start-up": "スタートアップ",
    "upgrade": "改善",
}

SECTIONS = {
    "base": "For Sale: the base game",
    "duel": "For Sale for two",
    "solo": "For Sale solo",
    "furnace": "Furnace: the base rules",
    "capitalist": "Furnace: the capitalists",
    "dummy": "Furnace solo: the dummy",
    "automa": "Furnace solo: the automa",
}


def table(title: str, header: tuple[str, ...], rows: Iterable[Iterable[str]], lead: str = "") -> str:
    lines = [f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *rows)]
    return f"## {title}\n\n" + (lead and f"{lead}\n\n") + "".join(lines)


def named(rule: Rule) -> str:
    return f"**{rule.title}**<br>`{rule.id}`"


def rules() -> Iterator[str]:
    for section, title in SECTIONS.items():
        rows = [
            (
                named(rule),
                rule.text
                + " *See our [ruling](#rulings).*" * bool(rule.ruling)
                + " *See our [departure](#departures).*" * bool(rule.departure),
            )
            for rule in RULES.values()
            if rule.section == section
        ]
        yield table(title, ("Rule", "What it says"), rows)


def options(house_rules: bool) -> Iterator[tuple[str, ...]]:
    for game, kind in GAMES.items():
        defaults = kind.options_type().named()
        for name, about in kind.options_type.described().items():
            accepted = about.accepted + ", or a deck of your own" * (name == "deck")
            row = f"`{game}`", f"`{name}`", accepted, str(defaults[name]), f"`{about.rule}`"
            if bool(about.house_rule) == house_rules:
                yield (*row, about.house_rule) if house_rules else row


def page() -> str:
    rulings = [(named(rule), rule.ruling) for rule in RULES.values() if rule.ruling]
    departures = [(named(rule), rule.departure) for rule in RULES.values() if rule.departure]
    deck = standard_deck()
    sureness = Counter(read_note(deck[card]).sureness for card in deck.companies)
    spelling = 'In Python a hyphen becomes an underscore: `ff.new_game("forsale-solo", bid_floor=1)`.'
    ours = "These options are our own, and some make the [levels](playing.md#levels). Each default is as published."
    columns = "Game", "Option", "Values", "Default", "Rule"
    parts = [
        INTRODUCTION,
        *rules(),
        table("Rulings", ("Rule", "Our ruling"), rulings),
        table("Departures", ("Rule", "How the kit differs"), departures),
        table("Options", columns, options(house_rules=False), spelling),
        table("House rules", (*columns, "What it does"), options(house_rules=True), ours),
        table("Glossary", ("English", "Japanese"), GLOSSARY.items()),
        SOURCES.format_map({kind.name.lower(): sureness[kind] for kind in Sureness}),
    ]
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")

"""What a player aid is made of. Its words are our own, so they may hold HTML."""

from html import escape

from forsale_furnace.art.svg import Art

RULING = '<sup class="ff-ours">†</sup>'


def picture(art: Art, height: float | None = None) -> str:
    drawn = art.scaled(height / art.height) if height else art
    return f'<span class="ff-icon" role="img" aria-label="{escape(art.label)}">{drawn.svg()}</span>'


def box(heading: str, rules: str, *parts: str, look: str = "") -> str:
    """`rules` has the ids of those that it sums up. A part that is no HTML element is a paragraph."""
    body = "".join(part if part.startswith(("<ol", "<div", "<table")) else f"<p>{part}</p>" for part in parts)
    return f'<section class="{look}" data-rules="{rules}"><h4>{heading}</h4>{body}</section>'


def columns(*stacks: list[str]) -> str:
    parts = "".join(f"<div>{''.join(stack)}</div>" for stack in stacks)
    return f'<div class="ff-columns">{parts}</div>'


def key(*entries: tuple[str, str]) -> str:
    """Pictures, and what they mean."""
    parts = "".join(f"<div>{art}<span>{words}</span></div>" for art, words in entries)
    return f'<div class="ff-icons">{parts}</div>'


def flow(*steps: str) -> str:
    """Steps with an arrow from each to the next."""
    parts = "".join(f"<li>{step}</li>" for step in steps)
    return f'<ol class="ff-flow">{parts}</ol>'


def grid(heads: list[str], *rows: list[str]) -> str:
    """Each row begins with its heading."""
    top = "".join(f"<th>{head}</th>" for head in heads)
    body = "".join(f"<tr><th>{head}</th>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>" for head, *cells in rows)
    return f"<table><tr>{top}</tr>{body}</table>"


def laid_out(*pictures: str) -> str:
    return f'<div class="ff-laid-out">{"".join(pictures)}</div>'

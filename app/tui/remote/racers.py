"""What the two drawings of a race share: a racer's name and state, and cards in rows."""

from app.session.rooms.racer import Racer
from app.tui.widgets.canvas.lines import Line, Span, centred, gap, joined, shortened, stacked

SPACING = 2


def name(racer: Racer, width: int) -> Span:
    ink = "faint" if racer.gone or not racer.present else "accent" if racer.you else "strong"
    return Span(shortened(racer.name, width), ink)


def state(racer: Racer) -> str:
    return racer.score or ("left" if racer.gone else "" if racer.present else "away")


def in_rows(cards: list[list[Line]], card: int, width: int, height: int) -> list[Line]:
    """As few rows as there is room for, of about the same length."""
    most = max((width + SPACING) // (card + SPACING), 1)
    across = -(-len(cards) // -(-len(cards) // most))
    between = gap(max(min((width - across * card) // (across + 1), 3 * SPACING), SPACING))
    boxed = [[centred(line, card) for line in lines] for lines in cards]
    rows = (
        [joined(parts, between) for parts in zip(*boxed[n : n + across], strict=True)]
        for n in range(0, len(cards), across)
    )
    return stacked(rows, height)

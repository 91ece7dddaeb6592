"""A screen of the app as an SVG picture."""

from collections import defaultdict
from html import escape

# In pixels.
CELL_WIDTH = 10
CELL_HEIGHT = 20
BASELINE = 15  # below the top of a cell
MARGIN = 16

FONT = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="16"'

# Blocks and lines are drawn as shapes, since no font can be relied on to join them up.
# A block has its top and its height, in eighths of a cell.
BLOCKS = {
    "▀": (0, 4),
    "▁": (7, 1),
    "▂": (6, 2),
    "▃": (5, 3),
    "▄": (4, 4),
    "▅": (3, 5),
    "▆": (2, 6),
    "▇": (1, 7),
    "█": (0, 8),
}
# A line has its path, from the top left corner of a cell.
LINES = {
    "─": "m0 10h10",
    "│": "m5 0v20",
    "╭": "m5 20v-5q0-5 5-5",
    "╮": "m5 20v-5q0-5-5-5",
    "╰": "m5 0v5q0 5 5 5",
    "╯": "m5 0v5q0 5-5 5",
}


def draw_screen(strips):
    """Return the SVG of a screen, given as one of Textual's strips for each line."""
    first_segment = next(iter(strips[0]))
    picture = Picture(background=first_segment.style.bgcolor.triplet.hex)
    for row, strip in enumerate(strips):
        x = MARGIN
        y = MARGIN + row * CELL_HEIGHT
        for segment in strip.simplify():
            picture.draw(segment.text, segment.style, x, y)
            x += len(segment.text) * CELL_WIDTH

    width = strips[0].cell_length * CELL_WIDTH + 2 * MARGIN
    height = len(strips) * CELL_HEIGHT + 2 * MARGIN
    return picture.to_svg(width, height)


class Picture:
    """Shapes and letters. All the shapes of a colour share one path, to keep the file small."""

    def __init__(self, background):
        self._background = background
        self._rectangles_by_colour = defaultdict(list)
        self._lines_by_colour = defaultdict(list)
        self._text_elements = []

    def draw(self, text, style, left, top):
        """Draw a run of characters in one style."""
        background = style.bgcolor.triplet.hex
        if background != self._background:
            self._fill(background, left, top, len(text) * CELL_WIDTH, CELL_HEIGHT)

        colour = (style.color or style.bgcolor).triplet.hex
        letters_by_x = {}
        for column, character in enumerate(text):
            x = left + column * CELL_WIDTH
            if character in BLOCKS:
                self._draw_block(character, colour, x, top)
            elif character in LINES:
                self._lines_by_colour[colour].append(f"M{x} {top}{LINES[character]}")
            elif character != " ":
                letters_by_x[x] = character
        if letters_by_x:
            self._write(letters_by_x, colour, style, top)

    def _draw_block(self, block, colour, x, y):
        eighth = CELL_HEIGHT / 8
        top, height = BLOCKS[block]
        self._fill(colour, x, y + top * eighth, CELL_WIDTH, height * eighth)

    def _fill(self, colour, x, y, width, height):
        self._rectangles_by_colour[colour].append(f"M{x} {y:g}h{width}v{height:g}H{x}z")

    def _write(self, letters_by_x, colour, style, top):
        """Place each letter by itself, so that it keeps to its cell in any font."""
        places = " ".join(map(str, letters_by_x))
        attributes = f'x="{places}" y="{top + BASELINE}" fill="{colour}"'
        if style.bold:
            attributes += ' font-weight="bold"'
        if style.strike:
            attributes += ' text-decoration="line-through"'
        letters = escape("".join(letters_by_x.values()))
        self._text_elements.append(f"<text {attributes}>{letters}</text>")

    def to_svg(self, width, height):
        elements = [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" {FONT}>',
            f'<rect width="{width}" height="{height}" rx="10" fill="{self._background}"/>',
        ]
        for colour, rectangles in self._rectangles_by_colour.items():
            elements.append(f'<path fill="{colour}" d="{"".join(rectangles)}"/>')
        for colour, lines in self._lines_by_colour.items():
            elements.append(f'<path fill="none" stroke="{colour}" d="{"".join(lines)}"/>')
        elements += self._text_elements
        elements.append("</svg>")
        return "\n".join(elements) + "\n"

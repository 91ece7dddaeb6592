"""The colours. The TCSS files say where each one goes."""

from textual.color import Color
from textual.theme import Theme

_PEGS = {
    "peg-r": "#e5484d",
    "peg-o": "#f78a2c",
    "peg-y": "#f5d547",
    "peg-g": "#46b96b",
    "peg-b": "#4a96f5",
    "peg-p": "#b57bee",
    "peg-w": "#dcdde3",
    "peg-c": "#4fd3dd",
    "peg-m": "#f277c6",
    "peg-t": "#b8966c",
}


def _theme(name: str, *, dark: bool, ansi: bool = False, **colors: str) -> Theme:
    background, text, accent = colors.pop("background"), colors.pop("text"), colors["accent"]
    variables = _PEGS | {key.replace("_", "-"): color for key, color in colors.items()}
    variables |= {
        "block-cursor-background": accent,
        "block-cursor-foreground": variables["on-accent"],
        "scrollbar": accent if ansi else variables["key"],
        "scrollbar-hover": accent,
        "scrollbar-active": accent,
        "scrollbar-background": background,
        "scrollbar-background-hover": background,
        "scrollbar-background-active": background,
    }
    return Theme(
        name,
        primary=accent,
        accent=accent,
        foreground=text,
        background=background,
        surface=background,
        panel=background,
        success=variables["exact"],
        error=variables["alert"],
        dark=dark,
        ansi=ansi,
        variables=variables,
    )


THEMES = {
    theme.name: theme
    for theme in (
        _theme(
            "dark",
            dark=True,
            background="#14161b",
            text="#e8eaf0",
            accent="#93a4ff",
            on_accent="#14161b",
            muted="#959cae",
            faint="#646b7d",
            line="#353a48",
            alert="#ff8a80",
            good="#6fd08a",
            bar="#566080",
            empty="#21242c",
            gone="#1a1c22",
            draft="#30354a",
            key="#4b5266",
            miss="#3b404d",
            on_miss="#c9cdd8",
            exact="#58b972",
            misplaced="#e3bd4e",
            on_tile="#101218",
        ),
        _theme(
            "light",
            dark=False,
            background="#fbfaf7",
            text="#22252e",
            accent="#4353c9",
            on_accent="#ffffff",
            muted="#5f6575",
            faint="#9499a6",
            line="#cfd0d6",
            alert="#c0302b",
            good="#1f7a3c",
            bar="#a9b0cc",
            empty="#ebeae6",
            gone="#f3f2ee",
            draft="#d8dcf5",
            key="#d6d8de",
            miss="#6d727f",
            on_miss="#ffffff",
            exact="#5fb876",
            misplaced="#e8c252",
            on_tile="#101218",
        ),
        # Orange and blue, which every common kind of colour blindness tells apart.
        _theme(
            "high-contrast",
            dark=True,
            background="#000000",
            text="#ffffff",
            accent="#ffff5f",
            on_accent="#000000",
            muted="#d0d0d0",
            faint="#9e9e9e",
            line="#a8a8a8",
            alert="#ff9f9f",
            good="#ffb070",
            bar="#bcbcbc",
            empty="#262626",
            gone="#121212",
            draft="#585858",
            key="#585858",
            miss="#3a3a3a",
            on_miss="#ffffff",
            exact="#ff8f40",
            misplaced="#85c8ff",
            on_tile="#000000",
        ),
        # The terminal's own sixteen colours, on its own background.
        _theme(
            "terminal",
            dark=True,
            ansi=True,
            background="ansi_default",
            text="ansi_default",
            accent="ansi_cyan",
            on_accent="ansi_black",
            muted="ansi_default",
            faint="ansi_bright_black",
            line="ansi_bright_black",
            alert="ansi_bright_red",
            good="ansi_green",
            bar="ansi_blue",
            **dict.fromkeys(("empty", "gone", "draft", "key"), "transparent"),
            miss="ansi_bright_black",
            on_miss="ansi_bright_white",
            exact="ansi_green",
            misplaced="ansi_bright_yellow",
            on_tile="ansi_black",
            peg_r="ansi_bright_red",
            peg_o="ansi_yellow",
            peg_y="ansi_bright_yellow",
            peg_g="ansi_green",
            peg_b="ansi_bright_blue",
            peg_p="ansi_magenta",
            peg_w="ansi_bright_white",
            peg_c="ansi_cyan",
            peg_m="ansi_bright_magenta",
            peg_t="ansi_white",
            ansi_background="ansi_black",
            ansi_foreground="ansi_white",
        ),
    )
}

# How far each shade is from a theme's background towards its text.
_SHADES = {"gone": 0.04, "empty": 0.08, "draft": 0.16, "line": 0.2, "miss": 0.22, "key": 0.28}
_SHADES |= {"bar": 0.35, "faint": 0.45, "muted": 0.72, "on-miss": 1}


def missing_colours(theme: Theme) -> dict[str, str]:
    """Ours, for any other theme: mixed from its own where it has them."""
    ours = THEMES["terminal" if theme.ansi else "dark" if theme.dark else "light"]
    if theme.ansi or theme.name in THEMES:
        return ours.variables
    background = Color.parse(theme.background or ours.background or "")
    text = Color.parse(theme.foreground or ours.foreground or "")
    colours = {name: background.blend(text, share).hex for name, share in _SHADES.items()}
    own = {"exact": theme.success, "good": theme.success, "alert": theme.error}
    colours |= {name: colour for name, colour in own.items() if colour}
    colours["on-accent"] = Color.parse(theme.accent or theme.primary).get_contrast_text(1).hex
    return ours.variables | colours

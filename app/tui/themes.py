"""The colours. The TCSS files say where each one goes."""

from textual.color import Color
from textual.theme import Theme

_THEME_NAMES = ("dark", "light", "high-contrast", "terminal")

# Each role has a colour for each of those themes, in that order.
# High contrast has orange and blue, which every common kind of colour blindness tells apart.
# The terminal theme has the terminal's own sixteen colours, on its own background.
_COLOURS = {
    "background": ("#14161b", "#fbfaf7", "#000000", "ansi_default"),
    "foreground": ("#e8eaf0", "#22252e", "#ffffff", "ansi_default"),
    "accent": ("#93a4ff", "#4353c9", "#ffff5f", "ansi_cyan"),
    "on-accent": ("#14161b", "#ffffff", "#000000", "ansi_black"),
    "muted": ("#959cae", "#5f6575", "#d0d0d0", "ansi_default"),
    "faint": ("#646b7d", "#9499a6", "#9e9e9e", "ansi_bright_black"),
    "line": ("#353a48", "#cfd0d6", "#a8a8a8", "ansi_bright_black"),
    "alert": ("#ff8a80", "#c0302b", "#ff9f9f", "ansi_bright_red"),
    "good": ("#6fd08a", "#1f7a3c", "#ffb070", "ansi_green"),
    "bar": ("#566080", "#a9b0cc", "#bcbcbc", "ansi_blue"),
    "empty": ("#21242c", "#ebeae6", "#262626", "transparent"),
    "gone": ("#1a1c22", "#f3f2ee", "#121212", "transparent"),
    "draft": ("#30354a", "#d8dcf5", "#585858", "transparent"),
    "key": ("#4b5266", "#d6d8de", "#585858", "transparent"),
    "scrollbar": ("#4b5266", "#d6d8de", "#585858", "ansi_cyan"),
    "miss": ("#3b404d", "#6d727f", "#3a3a3a", "ansi_bright_black"),
    "on-miss": ("#c9cdd8", "#ffffff", "#ffffff", "ansi_bright_white"),
    "near": ("#e3bd4e", "#8a6a00", "#85c8ff", "ansi_bright_yellow"),
    "exact": ("#58b972", "#5fb876", "#ff8f40", "ansi_green"),
    "misplaced": ("#e3bd4e", "#e8c252", "#85c8ff", "ansi_bright_yellow"),
    "on-tile": ("#101218", "#101218", "#000000", "ansi_black"),
}
# Each peg has a colour for the themes with shades, and then one of the terminal's sixteen.
_PEG_COLOURS = {
    "peg-r": ("#e5484d", "ansi_bright_red"),
    "peg-o": ("#f78a2c", "ansi_yellow"),
    "peg-y": ("#f5d547", "ansi_bright_yellow"),
    "peg-g": ("#46b96b", "ansi_green"),
    "peg-b": ("#4a96f5", "ansi_bright_blue"),
    "peg-p": ("#b57bee", "ansi_magenta"),
    "peg-w": ("#dcdde3", "ansi_bright_white"),
    "peg-c": ("#4fd3dd", "ansi_cyan"),
    "peg-m": ("#f277c6", "ansi_bright_magenta"),
    "peg-t": ("#b8966c", "ansi_white"),
}
# For a theme that isn't ours: how far each role's colour is from its background towards its text.
_SHADES = {
    "gone": 0.04,
    "empty": 0.08,
    "draft": 0.16,
    "line": 0.2,
    "miss": 0.22,
    "key": 0.28,
    "bar": 0.35,
    "faint": 0.45,
    "muted": 0.72,
    "on-miss": 1,
}


def _build_theme(name: str) -> Theme:
    """Build the Textual theme with this name, from its column in the tables of colours above."""
    is_ansi = name == "terminal"
    column = _THEME_NAMES.index(name)
    colours = {role: row[column] for role, row in _COLOURS.items()}
    for peg, (shaded_colour, ansi_colour) in _PEG_COLOURS.items():
        colours[peg] = ansi_colour if is_ansi else shaded_colour

    # A theme has fields for these three. The other colours are its variables.
    background = colours.pop("background")
    foreground = colours.pop("foreground")
    accent = colours.pop("accent")
    textual_variables = {
        "block-cursor-background": accent,
        "block-cursor-foreground": colours["on-accent"],
        "ansi-background": "ansi_black",
        "ansi-foreground": "ansi_white",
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
        foreground=foreground,
        background=background,
        surface=background,
        panel=background,
        success=colours["exact"],
        error=colours["alert"],
        dark=name != "light",
        ansi=is_ansi,
        variables=colours | textual_variables,
    )


THEMES = {name: _build_theme(name) for name in _THEME_NAMES}


def missing_colours(theme: Theme) -> dict[str, str]:
    """Return values for our own CSS colour variables, which Textual's themes don't define.

    For one of Textual's themes, the greys are blended from its background and foreground, and its
    success and error colours are reused. The rest come from the most similar of our own themes.
    """
    own_theme = _closest_own_theme(theme)
    if theme.ansi or theme.name in THEMES:
        # Our own themes lack nothing, and a terminal's ANSI colours can't be blended.
        return own_theme.variables

    colours = _blended_greys(theme, fallback=own_theme)
    if theme.success:
        colours["exact"] = theme.success
        colours["good"] = theme.success
    if theme.error:
        colours["alert"] = theme.error
    accent = Color.parse(theme.accent or theme.primary)
    colours["on-accent"] = accent.get_contrast_text(alpha=1).hex
    return own_theme.variables | colours


def _blended_greys(theme: Theme, fallback: Theme) -> dict[str, str]:
    """Return our grey CSS variables, each a blend of a theme's background and foreground.

    If the theme leaves either of those unset, it comes from `fallback`, which is one of ours.
    """
    # Our themes always set both, so "" is only for the type checker.
    background = Color.parse(theme.background or fallback.background or "")
    foreground = Color.parse(theme.foreground or fallback.foreground or "")
    return {role: background.blend(foreground, fraction).hex for role, fraction in _SHADES.items()}


def _closest_own_theme(theme: Theme) -> Theme:
    """Return the theme of ours that is most like this one: the terminal's, dark or light."""
    if theme.ansi:
        return THEMES["terminal"]
    return THEMES["dark"] if theme.dark else THEMES["light"]

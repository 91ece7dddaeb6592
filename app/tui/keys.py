"""Keys in one normal form, whatever the terminal, the layout and the lock keys made of them."""

from textual.events import Key

from app.tui.internals import key_name

_SAME_AS = {
    "ctrl+j": "enter",  # how it arrives if typed before start-up
    "ctrl+h": "backspace",
    **{f"{held}+{key}": key for held in ("shift", "ctrl") for key in ("enter", "backspace")},
}
_KEYPAD = dict(
    zip(("decimal", "divide", "multiply", "subtract", "add", "equal"), "./*-+=", strict=True)
)
_LOCKS = ("caps_lock", "num_lock", "scroll_lock")
# Shortcuts go by where a key is, on the Russian and Greek layouts.
_LATIN = dict(zip("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm", strict=True))
_LATIN |= dict(zip("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm", strict=True))


def quits(event: object) -> bool:
    return isinstance(event, Key) and event.key in ("ctrl+c", "ctrl+q")


def normal(event: Key) -> Key:
    """Its name is for the bindings, and so in lower case. Its character is as it was typed."""
    *held, name = event.key.split("+")
    if name in _LOCKS:
        return Key(name, None)
    if event.key in _SAME_AS:
        return Key(_SAME_AS[event.key], None)
    character = event.character if event.is_printable else _KEYPAD.get(name)
    if held == ["shift"] and not character and (len(name) == 1 or name == "space"):
        character = " " if name == "space" else name.upper()
    if character and len(character) == 1 and set(held) <= {"shift"}:
        letter = character.lower()[0]
        return Key(key_name(_LATIN.get(letter, letter)), character)
    if len(name) == 1:
        return Key("+".join([*held, _LATIN.get(name.lower(), name.lower())]), None)
    return event

"""Keys in one normal form, whatever the terminal, the layout and the lock keys made of them."""

from textual.events import Key

from app.tui.internals import key_name

_SYNONYMS = {
    "ctrl+j": "enter",  # how it arrives if typed before start-up
    "shift+enter": "enter",
    "ctrl+enter": "enter",
    "ctrl+h": "backspace",
    "shift+backspace": "backspace",
    "ctrl+backspace": "backspace",
}
_KEYPAD_CHARACTERS = {
    "decimal": ".",
    "divide": "/",
    "multiply": "*",
    "subtract": "-",
    "add": "+",
    "equal": "=",
}
_LOCK_KEYS = ("caps_lock", "num_lock", "scroll_lock")

# Shortcuts go by where a key is, so each letter of these layouts stands for the Latin one there.
_RUSSIAN_TO_LATIN = str.maketrans("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm")
_GREEK_TO_LATIN = str.maketrans("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm")
_TO_LATIN = _RUSSIAN_TO_LATIN | _GREEK_TO_LATIN


def is_quit_key(event: object) -> bool:
    return isinstance(event, Key) and event.key in ("ctrl+c", "ctrl+q")


def normalised_key(event: Key) -> Key:
    """Return a key event in a form that doesn't depend on the terminal or the keyboard layout.

    The event's name is what bindings match, so it is made lower case, and a Russian or Greek letter
    becomes the Latin letter on the same physical key. Its character stays as typed. For example,
    "Ф" gets the name "a" and keeps the character "Ф". Variants such as Shift+Enter become the plain
    key.
    """
    *modifiers, name = event.key.split("+")
    if name in _LOCK_KEYS:
        return Key(name, None)
    if event.key in _SYNONYMS:
        return Key(_SYNONYMS[event.key], None)

    character = _typed_character(event, modifiers, name)
    is_shortcut = any(modifier != "shift" for modifier in modifiers)
    if len(character) == 1 and not is_shortcut:
        lower_case = character.lower()[0]  # "İ" becomes two characters
        return Key(key_name(lower_case.translate(_TO_LATIN)), character)
    if len(name) == 1:  # a shortcut such as Ctrl+C, which types nothing
        latin_name = name.lower().translate(_TO_LATIN)
        return Key("+".join([*modifiers, latin_name]), None)
    return event


def _typed_character(event: Key, modifiers: list[str], name: str) -> str:
    """Return the character that a key types, or "" if it types none.

    Some terminals send only a name for keypad keys and shifted keys, so the character is then
    worked out from `name` and `modifiers`.
    """
    if event.is_printable and event.character:
        return event.character
    if name in _KEYPAD_CHARACTERS:
        return _KEYPAD_CHARACTERS[name]
    if modifiers == ["shift"] and name == "space":
        return " "
    if modifiers == ["shift"] and len(name) == 1:
        return name.upper()
    return ""

"""Word lists in the shapes that programs keep them in: JSON, source code and Hunspell's.

Each reader returns None for a text that isn't of its shape.
"""

import json
import re
from typing import Any

from core import GameError

# What is left open runs to the end, and comments are bounded, so that nothing is scanned twice.
_TOKEN = re.compile(
    r"""(?P<comment>(?://|\#|--\s).*+|/\*(?s:.*?)(?:\*/|\Z))
    |(?P<text>"{3}(?s:.*?)"{3}|'{3}(?s:.*?)'{3}|"(?:[^"\\\n]|\\.)*+"|(?<!\w)'(?:[^'\\\n]|\\.)*+'|`[^`]*+`)
    |(?:%[wW]|\bqw\s*+)[\[({/](?P<bare>[^\])}/]*+)[\])}/]?
    |(?P<sign>[\[\](){}:]|=>)|(?P<name>\w++)""",
    re.VERBOSE,
)
_CODE = re.compile(
    r"""[\[({]\s*+(?:(?://|\#).{0,200}+\n\s*+|/\*.{0,200}?\*/\s*+){0,20}+"""
    r"""(?:\w++: *+)?[@L]?["'`]"""
    r"""|\w\s*+(?:=|<-)\s*+["'`]|%[wW][\[({]|\bqw\s*+[\[({/]"""
)
_FLAGGED = re.compile(r"^[^\s/]++/\S", re.MULTILINE)
_WORD_KEYS = ("word", "term", "answer", "solution")


def from_json(text: str) -> list[str] | None:
    """A list of words or of rows that begin with one, or an object whose keys are the words."""
    try:
        items = json.loads(text) if text.lstrip().startswith(("[", "{")) else None
    except (RecursionError, ValueError):
        return None
    values = list(items.values()) if isinstance(items, dict) else []
    if len(values) == 1 and isinstance(values[0], list | dict):
        [items] = values
    if isinstance(items, dict) and items and all(map(_is_list_of_words, items.values())):
        raise GameError(f"it has several lists ({', '.join(list(items)[:5])}): save one by itself")
    return None if items is None else [word for word in map(_word_of, items) if word]


def _is_list_of_words(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(w, str) and w.isalpha() for w in value)


def _word_of(item: Any) -> str:
    if isinstance(item, dict):
        item = next((value for key, value in item.items() if key.lower() in _WORD_KEYS), item)
    elif isinstance(item, list) and len(item) == 2 and not isinstance(item[1], str):
        item = item[0]
    if isinstance(item, dict | list):
        raise GameError('JSON must be one list of words, such as ["crane", "slate"]')
    return item.strip() if isinstance(item, str) else ""


def from_source(text: str) -> list[str] | None:
    """The quoted words of a program's lists, and not its other strings, such as an import's."""
    if not _CODE.search(text):
        return None
    tokens = [(token.lastgroup, token[token.lastgroup or 0]) for token in _TOKEN.finditer(text)]
    tokens = [token for token in tokens if token[0] != "comment"]
    brackets: list[list[str]] = []
    open_: list[list[str]] = []
    for place, (kind, token) in enumerate(tokens):
        if kind == "sign" and token in "[({":
            brackets.append([])
            open_.append(brackets[-1])
        elif kind == "sign" and token in "])}":
            del open_[-1:]
        elif kind in ("text", "bare") and _may_be_a_word(tokens, place):
            words = re.split(r"(?:[\s,]|\\n)+", _unquoted(token).strip())
            if kind == "bare" or (len(words) > 2 and len(set(map(len, words))) == 1):
                brackets.append(words)  # a list in one string, to be split
            elif open_:
                open_[-1].append(_unquoted(token))
    # Where each word has brackets of its own, as in SQL, the first string in each is the word.
    lists = [group for group in brackets if len(group) > 1]
    rows = [group for group in brackets if group]
    if len(rows) > 2 and all(len(group) <= 2 for group in rows) and len(set(map(len, rows))) == 1:
        pairs = all(len(set(map(len, group))) == 1 for group in rows)
        lists = rows if pairs else [group[:1] for group in rows]
    found = [word for group in lists or rows for word in group]
    # A few quoted words among many bare ones are the notes of a plain list.
    names = {token for kind, token in tokens if kind == "name" and not token[0].isdigit()}
    is_program = len(found) > len(names) or re.search(
        r"=\s*+[^\s\w]|[\w>]\(|;\s*+$|\w\]?\{", text, re.MULTILINE
    )
    return found if found and is_program else None


def _may_be_a_word(tokens: list[tuple[str | None, str]], place: int) -> bool:
    """Not a key whose value is a list, nor a value other than the word's."""
    before = [token for _, token in tokens[max(place - 2, 0) : place]]
    after = [token for _, token in tokens[place + 1 : place + 3]]
    if before[-1:] in ([":"], ["=>"]):
        return _unquoted(before[0]).lower() in _WORD_KEYS
    is_key = after[:1] in ([":"], ["=>"])
    return not is_key or (
        after[1:] != ["["] and _unquoted(tokens[place][1]).lower() not in _WORD_KEYS
    )


def _unquoted(token: str) -> str:
    text = token.strip("\"'`")
    return re.sub(r"\\u([0-9a-fA-F]{4})", lambda escape: chr(int(escape[1], 16)), text)


def from_hunspell(text: str) -> tuple[list[str], list[str]] | None:
    """The words without their flags, and apart from them the names and abbreviations."""
    lines = [line for line in text.splitlines() if line[:1].strip() and line[0] not in "#/"]
    counted = bool(lines) and lines[0].strip().isdigit()
    if len(_FLAGGED.findall(text)) < max(1, len(lines) * (0.05 if counted else 0.5)):
        return None
    entries = [re.split(r"[/\t]| \w\w:", line)[0].strip() for line in lines[counted:]]
    capitalised = sum(not entry.islower() for entry in entries)
    if all(entry.isupper() for entry in entries):
        return entries, []
    # Where most entries have a capital, as German's nouns do, it doesn't mark a name.
    has_name = (
        str.isupper if 2 * capitalised > len(entries) else lambda entry: entry != entry.lower()
    )
    return [e for e in entries if not has_name(e)], list(filter(has_name, entries))

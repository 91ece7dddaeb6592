"""Reading a word list out of a program's source code, in any of the usual languages.

No language is really parsed. The text is split into strings, brackets and identifiers, and the
strings that are together inside one pair of brackets are taken to be the list.
"""

import re
from typing import NamedTuple

from app.words.data_formats import WORD_KEYS

# To keep matching linear in time, an unclosed comment or list runs to the end of the text instead
# of failing, and the comments in `_START_OF_A_LIST` have a limited length.
_TOKEN = re.compile(
    r"""
      (?P<comment>
          (?: // | \# | --\s ) .*+
        | /\* (?s: .*? ) (?: \*/ | \Z )
      )
    | (?P<string>
          "{3} (?s: .*? ) "{3}
        | '{3} (?s: .*? ) '{3}
        | " (?: [^"\\\n] | \\. )*+ "
        | (?<! \w ) ' (?: [^'\\\n] | \\. )*+ '
        | ` [^`]*+ `
      )
    | (?: %[wW] | \b qw \s*+ ) [\[({/]      # Ruby's and Perl's lists of unquoted words
      (?P<bare_words> [^\])}/]*+ )
      [\])}/]?
    | (?P<opening> [\[({] )
    | (?P<closing> [\])}] )
    | (?P<colon_or_arrow> : | => )
    | (?P<name> \w++ )
    """,
    re.VERBOSE,
)
_START_OF_A_LIST = re.compile(
    r"""
      [\[({] \s*+                               # a bracket,
      (?: (?: // | \# ) .{0,200}+ \n \s*+       # any comments,
        | /\* .{0,200}? \*/ \s*+
      ){0,20}+
      (?: \w++ : [ ]*+ )?                       # perhaps a key,
      [@L]? ["'`]                               # and then a string
    | \w \s*+ (?: = | <- ) \s*+ ["'`]           # a string that is assigned
    | %[wW] [\[({]                              # Ruby's list
    | \b qw \s*+ [\[({/]                        # Perl's
    """,
    re.VERBOSE,
)
_SIGN_OF_A_PROGRAM = re.compile(
    r"""
      = \s*+ [^\s\w]        # a list or a string is assigned
    | [\w>] \(              # a function is called
    | ; \s*+ $              # a statement ends
    | \w \]? \{             # braces follow a type
    """,
    re.VERBOSE | re.MULTILINE,
)
_WORD_SEPARATOR = re.compile(r"(?:[\s,]|\\n)+")
_UNICODE_ESCAPE = re.compile(r"\\u(?P<code>[0-9a-fA-F]{4})")

_FEWEST_WORDS_IN_ONE_STRING = 3
"""The fewest words of one length that make a string a list, and not a phrase."""
_FEWEST_RECORDS = 3
"""The fewest brackets of one size that are taken for records, such as the rows of a table."""


class _Token(NamedTuple):
    """One piece of source code."""

    kind: str
    """The name of the group of `_TOKEN` that it matched."""
    text: str


def read_source_code(text: str) -> list[str] | None:
    """Return the words in the string lists of some source code, or None if it isn't source code.

    For example, `WORDS = ["crane", "slate"]` gives those two words. Other strings, such as the name
    of an imported module, are left out.
    """
    if not _START_OF_A_LIST.search(text):
        return None
    tokens = _tokens_without_comments(text)
    words = _words_of_lists(_strings_by_bracket(tokens))
    if not words:
        return None
    if _SIGN_OF_A_PROGRAM.search(text):
        return words
    # A plain word list with a few quoted notes also gets this far. It is told apart by its many
    # unquoted words, which look like identifiers.
    is_mostly_strings = len(words) > len(_identifiers(tokens))
    return words if is_mostly_strings else None


def _identifiers(tokens: list[_Token]) -> set[str]:
    """Return the distinct unquoted names among the tokens, leaving out numbers."""
    names = {token.text for token in tokens if token.kind == "name"}
    return {name for name in names if not name[0].isdigit()}


def _tokens_without_comments(text: str) -> list[_Token]:
    tokens = []
    for match in _TOKEN.finditer(text):
        kind = match.lastgroup
        if kind and kind != "comment":
            tokens.append(_Token(kind, match[kind]))
    return tokens


def _strings_by_bracket(tokens: list[_Token]) -> list[list[str]]:
    """Return the string literals that may be words, in one group for each pair of brackets.

    A string belongs to its innermost brackets, and is dropped if it is in none. Two things make a
    group of their own:

        "crane slate trace"     a string that holds a whole list
        %w[crane slate]         a list without quotes, which is a token of the kind `bare_words`
    """
    groups: list[list[str]] = []
    open_groups: list[list[str]] = []  # those whose brackets aren't closed yet, the innermost last
    for index, token in enumerate(tokens):
        if token.kind == "opening":
            group: list[str] = []
            groups.append(group)
            open_groups.append(group)
        elif token.kind == "closing" and open_groups:
            open_groups.pop()
        elif token.kind in ("string", "bare_words") and _may_be_a_word(tokens, index):
            string = _string_value(token.text)
            words = _WORD_SEPARATOR.split(string.strip())
            if token.kind == "bare_words" or _are_a_list_in_one_string(words):
                groups.append(words)
            elif open_groups:
                open_groups[-1].append(string)
    return [group for group in groups if group]


def _are_a_list_in_one_string(words: list[str]) -> bool:
    """Whether the pieces of one string are a word list: at least three, all of the same length."""
    return len(words) >= _FEWEST_WORDS_IN_ONE_STRING and _have_one_length(words)


def _words_of_lists(groups: list[list[str]]) -> list[str]:
    """Pick the word list out of a program's strings, which are grouped by their brackets.

    Usually this joins the groups that have several strings. If instead each group is a small
    record, such as `("crane", "a bird")`, the first string of each is taken.
    """
    if _are_records(groups):
        # In ("crane", "slate") both are words. In ("crane", "a bird") the lengths differ, so the
        # second is only a note.
        if all(_have_one_length(group) for group in groups):
            return _flattened(groups)
        return [group[0] for group in groups]
    # Beside a real list, a string alone in its brackets is some function's argument.
    real_lists = [group for group in groups if len(group) > 1]
    if real_lists:
        return _flattened(real_lists)
    return _flattened(groups)


def _flattened(groups: list[list[str]]) -> list[str]:
    """Return the strings of all the groups, in one list."""
    return [string for group in groups for string in group]


def _are_records(groups: list[list[str]]) -> bool:
    """Whether groups of strings look like a table's rows, such as the values of an SQL insert.

    They do if there are several groups, and either each has one string or each has two.
    """
    sizes = {len(group) for group in groups}
    return len(groups) >= _FEWEST_RECORDS and sizes in ({1}, {2})


def _have_one_length(words: list[str]) -> bool:
    return len({len(word) for word in words}) == 1


def _may_be_a_word(tokens: list[_Token], index: int) -> bool:
    """Whether the string literal at `tokens[index]` could be one of the list's words.

    Only a string in a `key: value` pair can be ruled out. In each of these, only "crane" counts:

        "word": "crane"         a value counts only under a key such as "word"
        "crane": "a bird"       any other key counts,
        "birds": ["crane"]      unless it names a list
    """
    is_a_value = _text_at(tokens, index - 1) in (":", "=>")
    if is_a_value:
        return _is_a_key_for_words(_text_at(tokens, index - 2))
    is_a_key = _text_at(tokens, index + 1) in (":", "=>")
    if is_a_key:
        names_a_list = _text_at(tokens, index + 2) == "["
        return not names_a_list and not _is_a_key_for_words(tokens[index].text)
    return True


def _text_at(tokens: list[_Token], index: int) -> str:
    """Return the text of the token at this index, or an empty string beyond either end."""
    return tokens[index].text if 0 <= index < len(tokens) else ""


def _is_a_key_for_words(key: str) -> bool:
    return _string_value(key).lower() in WORD_KEYS


def _string_value(literal: str) -> str:
    """Return the text of a string literal, without its quotes and with Unicode escapes decoded."""
    text = literal.strip("\"'`")
    return _UNICODE_ESCAPE.sub(lambda escape: chr(int(escape["code"], 16)), text)

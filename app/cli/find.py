"""`find`: dictionary words by what is known of them."""

from collections.abc import Sequence
from typing import Unpack

import click

from app.cli import options, output
from app.cli.clues import read_boards
from app.cli.setups import SetupOptions, given_options
from app.session.coach.finder import Finder
from core import LENGTHS, Game, Words
from core.coach import Query
from core.phrases import counted
from core.words.language import ENGLISH


@click.command()
@click.argument("pattern", default="")
@options.clues
@click.option("--include", "--with", default="", metavar="LETTERS", help="It has these letters.")
@click.option("--exclude", "--without", default="", metavar="LETTERS", help="It has none of these.")
@click.option(
    "--anagram", default="", metavar="LETTERS", help="It has exactly these, in any order."
)
@click.option("--jotto", is_flag=True, help="The clues are Jotto's, not Wordle's.")
@click.option("--top", type=click.IntRange(1), default=50, help="How many rows the table shows.")
@click.option("--words", type=options.EnumChoice(Words), help="Which built-in words to search.")
@click.option("--answers", type=options.FILE, metavar="FILE", help="Search your own list.")
@click.option("--length", type=click.IntRange(1), help="How many letters.")
@options.language
@options.as_json
def find(
    pattern: str,
    clues: tuple[str, ...],
    include: str,
    exclude: str,
    anagram: str,
    jotto: bool,
    top: int,
    as_json: bool,
    **choices: Unpack[SetupOptions],
) -> None:
    """Find words. In PATTERN, ? is any letter and * any number of them.

    With clues, only their candidates are searched.
    """
    if "=" in pattern:  # no pattern was given, so click parsed the first clue as the pattern
        clues = (pattern, *clues)
        pattern = ""
    language = choices["language"] or ENGLISH
    finder = Finder(language)
    query = finder.query(pattern=pattern, including=include, excluding=exclude, anagram=anagram)
    _require_searchable(query, clues)

    # Clues, or options such as --words, narrow the search from the dictionary to a board's words.
    narrowing_options = given_options(choices).keys() - {"language"}
    if clues or narrowing_options:
        choices["length"] = choices["length"] or query.length or _length_of_guesses(clues)
        game = Game.JOTTO if jotto else Game.WORDLE
        [board], _setup = read_boards(game, clues, choices, any_word=True)
        finder = Finder(language, board)

    words = finder.search(query, within=True)  # within the board's candidates, if there is a board
    if as_json:
        entries = [_word_json(finder, word) for word in words]
        output.print_json({"count": len(words), "words": entries})
    else:
        _print_words(finder, words, top)


def _require_searchable(query: Query, clues: Sequence[str]) -> None:
    """Raise a usage error if there is nothing to search by, or no word is of the query's length."""
    query_is_empty = query == Query()
    if query_is_empty and not clues:
        raise click.UsageError("give a pattern such as 'cr?n?', some letters, or a clue")
    if query.length and query.length not in LENGTHS:
        lengths = f"{LENGTHS[0]} to {LENGTHS[-1]}"
        raise click.UsageError(f"the dictionary has words of {lengths} letters, not {query.length}")


def _length_of_guesses(clues: Sequence[str]) -> int | None:
    """Return the length of the guess in the first `GUESS=FEEDBACK` clue, or None without one."""
    if not clues:
        return None
    guess, _, _feedback = clues[0].partition("=")
    return len(guess) or None


def _word_json(finder: Finder, word: str) -> output.JsonObject:
    entry = finder.entry(word)
    return {
        "word": finder.rules.written(word),
        "frequency": entry.frequency,
        "definition": entry.definition,
    }


def _print_words(finder: Finder, words: Sequence[str], top: int) -> None:
    """Print a table of the first `top` words, and the total count on standard error."""
    rows = []
    for word in words[:top]:
        entry = finder.entry(word)
        rows.append((finder.rules.capital(word), f"{entry.frequency:.2f}", entry.definition))
    if rows:
        output.print_table(("word", "frequency", "meaning"), rows, ends_in_prose=True)

    summary = counted(len(words), "word")
    if len(words) > top:
        summary += f"; --top {len(words)} shows them all"
    click.echo(summary, err=True)

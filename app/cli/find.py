"""`find`: dictionary words by what is known of them."""

from typing import Any

import click

from app.cli import options, output
from app.cli.clues import read_boards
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
    language: str | None,
    **choices: Any,
) -> None:
    """Find words. In PATTERN, ? is any letter and * any number of them.

    With clues, only their candidates are searched.
    """
    if "=" in pattern:
        pattern, clues = "", (pattern, *clues)
    parts, finder = (pattern, include, exclude, anagram), Finder(language or ENGLISH)
    query = finder.query(*parts)
    if query == Query() and not clues:
        raise click.UsageError("give a pattern such as 'cr?n?', some letters, or a clue")
    if query.length and query.length not in LENGTHS:
        raise click.UsageError(f"the dictionary has words of 4 to 11 letters, not {query.length}")
    if clues or any(value is not None for value in choices.values()):
        if choices["length"] is None:
            choices["length"] = query.length or (clues and len(clues[0].partition("=")[0])) or None
        [board], _ = read_boards(
            Game.JOTTO if jotto else Game.WORDLE, clues, any_word=True, language=language, **choices
        )
        finder = Finder(language or ENGLISH, board)
    words = finder.search(query, within=True)
    if as_json:
        found = [
            finder.entry(word)._asdict() | {"word": finder.rules.written(word)} for word in words
        ]
        output.print_json({"count": len(words), "words": found})
        return
    if entries := list(map(finder.entry, words[:top])):
        rows = [
            (finder.rules.capital(word), f"{zipf:.2f}", meaning) for word, zipf, meaning in entries
        ]
        output.print_table(("word", "frequency", "meaning"), rows)
    more = f"; --top {len(words)} shows them all" if len(words) > top else ""
    click.echo(f"{counted(len(words), 'word')}{more}", err=True)

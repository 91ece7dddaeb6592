"""`python -m assets.rebuild [CODE ...] [extras]`: rewrite some or all tables and licences."""

import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from assets import languages, load_language
from core import LENGTHS, BadSetup
from core.words.language import ENGLISH

from . import english_sources, extras
from .english import EnglishWords
from .files import tab_separated
from .labels import EnglishLabels, LanguageLabels
from .other_languages import LanguageWords
from .recipe import Recipe

ASSETS = Path(__file__).resolve().parent.parent
EXTRAS = "extras"

Files = dict[str, str]
"""The text of some generated files, by their paths under assets/."""


def build_english(downloads: Path) -> Files:
    """Return the generated files for English: its words, definitions and sources' licences.

    `downloads` is the folder in which the source packages are downloaded and unpacked.
    """
    words = EnglishWords(
        labels=EnglishLabels.read(ASSETS / "labels"),
        scrabble=english_sources.sowpods(downloads),
        word_list=english_sources.word_list(downloads),
        scowl_levels=english_sources.scowl_levels(downloads),
        frequencies=english_sources.frequencies(downloads),
        wordnet=english_sources.wordnet(downloads),
    )
    licences = english_sources.licences(downloads)
    files = {f"licences/{name}.txt": text for name, text in licences.items()}
    for length in LENGTHS:
        table = tab_separated(words.word_rows(length))
        files[f"words/words-{length}.tsv"] = english_sources.CREDITS + table
        files[f"words/definitions-{length}.tsv"] = tab_separated(words.definition_rows(length))
    return files


def build_language(code: str, downloads: Path) -> Files:
    """Return the generated files for a language other than English.

    These are its table of words, its sources' licences and, only if it has none yet, its list of
    daily secrets. `downloads` is the folder in which source packages are downloaded and unpacked.
    """
    language = load_language(code)
    folder = f"languages/{code}"
    recipe = Recipe.from_file(ASSETS / folder / "sources.toml")
    labels = LanguageLabels.read(ASSETS / "labels" / code)
    words = LanguageWords(language, recipe, labels, downloads)
    files = {source.licence_path: source.terms(downloads) for source in recipe.sources}
    files[f"{folder}/words.tsv"] = recipe.credits(language.name) + tab_separated(words.rows())
    # An existing daily list is kept, because any change would alter the secret of every day.
    if not (ASSETS / folder / "daily.txt").exists():
        files[f"{folder}/daily.txt"] = tab_separated([word] for word in sorted(words.answers))
    return files


def build_tables(codes: Iterable[str], downloads: Path) -> Files:
    """Return every generated file of these languages, except for their extra guesses."""
    files: Files = {}
    for code in codes:
        if code == ENGLISH:
            files |= build_english(downloads)
        else:
            files |= build_language(code, downloads)
    return files


def write(files: Files) -> None:
    """Write each text to its path under assets/, and print its number of lines."""
    for name, text in files.items():
        path = ASSETS / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
        print(f"{name}: {len(text.splitlines()):,} lines")


def main() -> None:
    """Rebuild what the command line names, or else everything.

    An argument is a language's code, or "extras" for the extra words that only a player may guess.
    """
    arguments = sys.argv[1:] or [*languages(), EXTRAS]
    wanted = dict.fromkeys(arguments)  # in order, without repeats
    codes = [code for code in wanted if code != EXTRAS]
    try:
        for code in codes:
            load_language(code)  # so that an unknown one is refused before any download
        # Nothing is written until a step is built, so a failed build leaves the old data whole.
        with TemporaryDirectory() as folder:
            downloads = Path(folder)
            write(build_tables(codes, downloads))
            if EXTRAS in wanted:  # last, since extras leave out the words in the new tables
                write(extras.build(ASSETS, downloads))
    except (BadSetup, OSError, ValueError) as error:
        sys.exit(f"rebuild: {error}")


if __name__ == "__main__":
    main()

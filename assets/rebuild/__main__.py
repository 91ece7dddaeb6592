"""`python -m assets.rebuild [CODE ...] [extras]`: rewrite some or all tables and licences."""

import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from assets import languages, load_language
from core import BadSetup
from core.words.language import ENGLISH

from . import extras, sources
from .lexicon import LENGTHS, Labels, Lexicon
from .recipe import Recipe
from .vocabulary import Decisions, Vocabulary
from .wordnet import WordNet

ASSETS = Path(__file__).resolve().parent.parent
EXTRAS = "extras"


def table(rows: Iterable[Iterable[str]]) -> str:
    return "".join("\t".join(row) + "\n" for row in rows)


def build_english(folder: Path) -> dict[str, str]:
    labels = Labels.read(ASSETS / "labels")
    sources.fetch(folder)
    lexicon = Lexicon(
        scrabble=sources.sowpods(folder),
        word_list=sources.word_list(folder),
        levels=sources.scowl_levels(folder),
        zipf=sources.frequencies(folder),
        wordnet=WordNet(folder / "wordnet-base/usr/share/wordnet"),
        labels=labels,
    )
    files = {f"licences/{name}.txt": text for name, text in sources.licences(folder).items()}
    for length in LENGTHS:
        files[f"words/words-{length}.tsv"] = sources.CREDITS + table(lexicon.word_rows(length))
        files[f"words/definitions-{length}.tsv"] = table(lexicon.definition_rows(length))
    return files


def build_language(code: str, folder: Path) -> dict[str, str]:
    language, home = load_language(code), f"languages/{code}"
    recipe = Recipe.read(ASSETS / home / "sources.toml")
    for source in recipe.sources:
        source.fetch(folder)
    vocabulary = Vocabulary(language, recipe, folder, Decisions.read(ASSETS / "labels" / code))
    files = {f"licences/{source.name}.txt": source.terms(folder) for source in recipe.sources}
    files[f"{home}/words.tsv"] = recipe.credits(language.name) + table(vocabulary.rows())
    # Any change to a daily list would move every day's puzzle.
    if not (ASSETS / home / "daily.txt").exists():
        files[f"{home}/daily.txt"] = table([word] for word in sorted(vocabulary.answers))
    return files


def build(codes: Iterable[str], folder: Path) -> dict[str, str]:
    """The text of every generated file, by its path under assets/."""
    files: dict[str, str] = {}
    for code in codes:
        files |= build_english(folder) if code == ENGLISH else build_language(code, folder)
    return files


def write(files: dict[str, str]) -> None:
    for name, text in files.items():
        path = ASSETS / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
        print(f"{name}: {len(text.splitlines()):,} lines")


def main() -> None:
    wanted = dict.fromkeys(sys.argv[1:] or [*languages(), EXTRAS])
    # Nothing is written until a step is built, so a failed build leaves the old data whole.
    try:
        codes = [load_language(code).code for code in wanted if code != EXTRAS]
        with TemporaryDirectory() as folder:
            write(build(codes, Path(folder)))
            if EXTRAS in wanted:  # last, since they are what the written tables lack
                write(extras.build(ASSETS, Path(folder)))
    except (BadSetup, OSError, ValueError) as error:
        sys.exit(f"rebuild: {error}")


if __name__ == "__main__":
    main()

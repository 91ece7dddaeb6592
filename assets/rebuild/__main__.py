"""`python -m assets.rebuild`: rewrite assets/words and assets/licences."""

import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from . import sources
from .lexicon import LENGTHS, Labels, Lexicon
from .wordnet import WordNet

ASSETS = Path(__file__).resolve().parent.parent


def table(rows: Iterable[Iterable[str]]) -> str:
    return "".join("\t".join(row) + "\n" for row in rows)


def build(folder: Path) -> dict[str, str]:
    """The text of every generated file, by its path under assets/."""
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
        files[f"words/words-{length}.tsv"] = table(lexicon.word_rows(length))
        files[f"words/definitions-{length}.tsv"] = table(lexicon.definition_rows(length))
    return files


def main() -> None:
    # Nothing is written until everything is built, so a failed build leaves the old data whole.
    try:
        with TemporaryDirectory() as folder:
            files = build(Path(folder))
    except (OSError, ValueError) as error:
        sys.exit(f"rebuild: {error}")
    for name, text in files.items():
        path = ASSETS / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
        print(f"{name}: {len(text.splitlines()):,} lines")


if __name__ == "__main__":
    main()

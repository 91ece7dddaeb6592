"""How many frequent five-letter words each language refuses, without the extra guesses and with.

python -m tests.benchmarks.guesses [CODE=FILE ...]

It downloads wordfreq, which no extra guess comes from. Each FILE is another game's word list.
"""

import sys
import tempfile
from pathlib import Path

from assets import languages, load_language, load_lexicon
from assets.rebuild import sources
from assets.rebuild.names import WELL_KNOWN, Names

LEAST_ZIPF, SHOWN = 3, 40


def frequent(code, folder, names):
    language = load_language(code)
    for text, zipf in sources.frequencies(folder, code).items():
        if zipf < LEAST_ZIPF:
            return
        # wordfreq writes ß as ss, so the length of such a word isn't known.
        if text.isalpha() and not ("ss" in text and "ß" in language.alphabet):
            word = language.fold(text)
            fits = len(word) == 5 and set(word) <= set(language.alphabet)
            if fits and not names.has(word, WELL_KNOWN):
                yield word


def report(title, code, words):
    lexicon, words = load_lexicon(language=code), dict.fromkeys(words)
    unlisted = [word for word in words if word not in lexicon]
    refused = [word for word in unlisted if not lexicon.accepts(word)]
    print(f"{title}: {len(words):,} words, {len(unlisted):,} unlisted, {len(refused):,} refused")
    print(" ", *refused[:SHOWN], flush=True)


def main(folder, lists):
    sources.download(sources.PACKAGES["wordfreq"], folder / "wordfreq")
    names = Names.fetch(folder)
    for code in languages():
        report(code, code, frequent(code, folder, names))
    for code, path in (each.split("=", 1) for each in lists):
        report(path, code, load_language(code).fold(Path(path).read_text("utf-8")).split())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), sys.argv[1:])

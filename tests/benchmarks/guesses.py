"""How many frequent five-letter words each language refuses, without the extra guesses and with.

python -m tests.benchmarks.guesses [CODE=FILE ...]

It downloads wordfreq, which no extra guess comes from. Each FILE is another game's word list.
"""

import sys
import tempfile
from pathlib import Path

from assets import languages, load_language, load_lexicon
from assets.rebuild.english_sources import frequencies
from assets.rebuild.names import WELL_KNOWN_LEVEL, Names

LENGTH = 5
LEAST_ZIPF = 3
REFUSALS_SHOWN = 40


def frequent_words(code, downloads, names):
    """Yield a language's frequent words of five letters that aren't names, the commonest first."""
    language = load_language(code)
    for text, zipf in frequencies(downloads, code).items():
        if zipf < LEAST_ZIPF:
            return
        # wordfreq writes ß as ss, so the length of such a word isn't known.
        may_have_sharp_s = "ss" in text and "ß" in language.alphabet
        if may_have_sharp_s or not text.isalpha():
            continue
        word = language.fold(text)
        fits = len(word) == LENGTH and set(word) <= set(language.alphabet)
        if fits and not names.has(word, WELL_KNOWN_LEVEL):
            yield word


def report(title, code, words):
    lexicon = load_lexicon(language=code)
    distinct = list(dict.fromkeys(words))
    unlisted = [word for word in distinct if word not in lexicon]
    refused = [word for word in unlisted if not lexicon.accepts(word)]
    print(f"{title}: {len(distinct):,} words, {len(unlisted):,} unlisted, {len(refused):,} refused")
    print(" ", *refused[:REFUSALS_SHOWN], flush=True)


def main(other_lists):
    with tempfile.TemporaryDirectory() as folder:
        downloads = Path(folder)
        names = Names.fetch(downloads)
        for code in languages():
            report(code, code, frequent_words(code, downloads, names))

    for argument in other_lists:
        code, path = argument.split("=", 1)
        text = Path(path).read_text("utf-8")
        report(path, code, load_language(code).fold(text).split())


if __name__ == "__main__":
    main(sys.argv[1:])

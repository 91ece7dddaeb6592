"""Sentences on how good the secret was that a player chose for a duel or a match."""

from collections import Counter

from core.coach.own_secret import SecretRating
from core.phrases import listed, number, spelled_out

# These are shares of the familiar words. In English they are about 10 and 20 words. A word with
# fewer neighbours, and no anagram, takes 6.7 guesses, and one with more takes 7.5.
_FEW_NEIGHBOURS = 0.003
_MANY_NEIGHBOURS = 0.006
_RARE_LETTER = 0.03  # in English: J, Q, X and Z

_MOST_NAMED = 2


def own_secret_text(rating: SecretRating) -> str:
    """Return how many guesses a secret takes beside a usual one, and then why."""
    rules = rating.rules
    secret = rules.capital(rating.secret)
    quality = "a fair"
    if rating.is_hard:
        quality = "a hard"
    elif rating.is_easy:
        quality = "an easy"
    verdict = (
        f"{secret} was {quality} secret: good play needs {rating.expected:.1f} guesses, "
        f"and {rating.usual:.1f} is usual."
    )
    reason = _reason_for_word(rating) if rules.has_words else _reason_for_code(rating)
    return f"{verdict} {reason}".strip()


def _reason_for_code(rating: SecretRating) -> str:
    if len(set(rating.secret)) == 1 and rating.is_easy:
        return "A code that is all the same has no order to work out."
    return "Against good play, only a code's pattern of repeats matters."


def _reason_for_word(rating: SecretRating) -> str:
    """Return a sentence on what makes a word hard or easy, or on what only seems to."""
    if rating.is_hard:
        return _why_hard(rating)
    if rating.anagrams:
        return f"Good play finds its letters early, which makes up for {_its_anagrams(rating)}."
    most_that_are_few = _MANY_NEIGHBOURS if rating.is_easy else _FEW_NEIGHBOURS
    if rating.neighbours_share <= most_that_are_few:
        return _why_it_stands_out(rating)
    if not rating.is_familiar:
        return "It is a rare word, which may puzzle people for longer."
    return _describe_neighbours(rating)


def _its_anagrams(rating: SecretRating) -> str:
    likeliest, *others = rating.anagrams
    if others:
        return f"its {spelled_out(len(rating.anagrams), 'anagram')}"
    return f"its anagram, {rating.rules.capital(likeliest)}"


def _why_it_stands_out(rating: SecretRating) -> str:
    count = len(rating.neighbours)
    words = f"only {spelled_out(count, 'familiar word')}" if count else "no familiar word"
    oddity = _oddity(rating)
    if oddity:
        verb = "come" if count > 1 else "comes"
        return f"Its {oddity} may fool people, but {words} {verb} close."
    verb = "have" if count > 1 else "has"
    return f"It stands out, as {words} {verb} {_all_but_one(rating)}."


def _why_hard(rating: SecretRating) -> str:
    if not rating.is_familiar:
        return "It is a rare word, so the familiar ones that fit are tried first."
    if rating.neighbours_share >= _MANY_NEIGHBOURS:
        return _describe_neighbours(rating)
    if rating.anagrams:
        return f"No score tells it from {_some_of(rating, rating.anagrams)}."
    repeated = _repeated_letter(rating)
    if repeated:
        return f"Few good guesses test for a second {repeated}."
    rare_letters = _rare_letters(rating)
    if rare_letters:
        return f"Few good guesses test its {listed(rare_letters)}."
    return _describe_neighbours(rating) if rating.neighbours else ""


def _describe_neighbours(rating: SecretRating) -> str:
    likeliest, *others = rating.neighbours
    example = rating.rules.capital(likeliest)
    if not others:
        return f"{example} has {_all_but_one(rating)}."
    words = spelled_out(len(rating.neighbours), "familiar word")
    if rating.is_hard and rating.neighbours_share >= _MANY_NEIGHBOURS:
        return f"It hides among {words} with {_all_but_one(rating)}, such as {example}."
    return f"It shares {_all_but_one(rating)} with {words}, such as {example}."


def _all_but_one(rating: SecretRating) -> str:
    return f"{number(len(rating.secret) - 1)} of its letters"


def _some_of(rating: SecretRating, words: list[str]) -> str:
    """Return a list such as "STEAL, SLATE or two more"."""
    names = [rating.rules.capital(word) for word in words]
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{number(len(names) - _MOST_NAMED)} more"]
    return listed(names, "or")


def _rare_letters(rating: SecretRating) -> list[str]:
    letters = dict.fromkeys(rating.secret)
    rare = [letter for letter in letters if rating.share_with(letter) < _RARE_LETTER]
    return [rating.rules.capital(letter) for letter in rare]


def _repeated_letter(rating: SecretRating) -> str:
    """Return a letter that the word has more than once, or "" if there is none."""
    [(commonest_letter, count)] = Counter(rating.secret).most_common(1)
    return rating.rules.capital(commonest_letter) if count > 1 else ""


def _oddity(rating: SecretRating) -> str:
    """Return what looks hard about a word, such as "repeated Z", or "" if nothing does."""
    repeated = _repeated_letter(rating)
    if repeated:
        return f"repeated {repeated}"
    rare_letters = _rare_letters(rating)
    if rare_letters:
        return f"rare {listed(rare_letters)}"
    return "" if rating.is_familiar else "rarity"

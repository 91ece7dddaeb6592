"""Sentences on how good the secret was that a player chose for a duel or a match."""

from collections import Counter

from core.coach.own_secret import SecretRating
from core.phrases import listed, number, spelled_out

# These are shares of the familiar words. In English they are about 10 and 20 words. A word with
# fewer neighbours takes 6.7 guesses, and one with more takes 7.5.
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
    usual_secret = "a common word" if rules.has_words else "a random code"
    verdict = (
        f"{secret} was {quality} secret: a strong player needs {rating.expected:.1f} guesses, "
        f"and {rating.usual:.1f} for {usual_secret}."
    )
    reason = _reason_for_word(rating) if rules.has_words else _reason_for_code(rating)
    return f"{verdict} {reason}".strip()


def _reason_for_code(rating: SecretRating) -> str:
    if len(set(rating.secret)) == 1 and rating.is_easy:
        return "A code that is all the same has no order to work out."
    return "Only its pattern of repeats matters to one."


def _reason_for_word(rating: SecretRating) -> str:
    """Return a sentence on what makes a word hard or easy, or on what only seems to."""
    if rating.is_hard:
        return _why_hard(rating)
    if rating.anagrams:
        return f"No score tells it from {_some_of(rating, rating.anagrams)}, but one looks for anagrams early."
    if rating.neighbours_share <= _FEW_NEIGHBOURS:
        count = len(rating.neighbours)
        words = f"only {spelled_out(count, 'familiar word')}" if count else "no familiar word"
        verb = "are" if count > 1 else "is"
        closeness = f"{words} {verb} one letter from it"
        oddity = _oddity(rating)
        if oddity:
            return f"Its {oddity} may puzzle people, but {closeness}."
        return f"It soon stands out, as {closeness}."
    if not rating.is_familiar:
        return "It is a rare word, which may puzzle people more."
    return (
        f"{_count_neighbours(rating)}, which is about as many as for most words."
        if rating.neighbours_share < _MANY_NEIGHBOURS
        else f"{_count_neighbours(rating)}."
    )


def _why_hard(rating: SecretRating) -> str:
    if not rating.is_familiar:
        return "It is a rare word, so the familiar ones that fit get tried first."
    if rating.anagrams:
        return f"No score tells it from {_some_of(rating, rating.anagrams)}."
    if rating.neighbours_share >= _MANY_NEIGHBOURS:
        examples = listed(map(rating.rules.capital, rating.neighbours[:_MOST_NAMED]))
        return f"It hides among {len(rating.neighbours)} words that are one letter from it, such as {examples}."
    rare_letters = _rare_letters(rating)
    if rare_letters:
        return f"Few good guesses test its {listed(rare_letters)}."
    return ""


def _count_neighbours(rating: SecretRating) -> str:
    return f"It is one letter from {spelled_out(len(rating.neighbours), 'familiar word')}"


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


def _oddity(rating: SecretRating) -> str:
    """Return what looks hard about a word, such as "repeated Z", or "" if nothing does."""
    [(commonest_letter, count)] = Counter(rating.secret).most_common(1)
    if count > 1:
        return f"repeated {rating.rules.capital(commonest_letter)}"
    rare_letters = _rare_letters(rating)
    if rare_letters:
        return f"rare {listed(rare_letters)}"
    return "" if rating.is_familiar else "rarity"

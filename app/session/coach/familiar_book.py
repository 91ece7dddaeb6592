"""Giving an opening book familiar best words, where stored reviews let the coach play any word."""

from app.session.player import Player
from app.session.work import Stop, new_coach
from core import Vocabulary
from core.coach.lessons import Judgement
from core.history.openings import SECOND_ROW, OpeningBook, OpeningLine, SecondGuess


def with_familiar_words(player: Player, book: OpeningBook, stop: Stop) -> OpeningBook:
    """Return the book, after judging again each line whose best word is obscure."""
    lines = [_with_familiar_word(player, line, stop) for line in book.lines]
    return book._replace(lines=lines)


def _with_familiar_word(player: Player, line: OpeningLine, stop: Stop) -> OpeningLine:
    lexicon = player.rules_of(line.usual.record).lexicon
    is_players_own = any(guess.word == line.best for guess in line.second_guesses)
    if is_players_own or lexicon.is_known(line.best):
        return line

    judgements = [_judge_beside_everyday(player, guess, stop) for guess in line.second_guesses]
    second_guesses = [
        guess._replace(cost=judgement.cost)
        for guess, judgement in zip(line.second_guesses, judgements, strict=True)
    ]
    of_usual_word = judgements[0]
    return line._replace(second_guesses=second_guesses, best=of_usual_word.best.guess)


def _judge_beside_everyday(player: Player, guess: SecondGuess, stop: Stop) -> Judgement:
    round = guess.record.replay(player.rules_of(guess.record))
    before = round.rewound(SECOND_ROW)
    coach = new_coach(stop, Vocabulary.EVERYDAY)
    return coach.judge(before.boards, before.tries_left, guess.word)

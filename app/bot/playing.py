"""A round: its board, and what each of its buttons does."""

from app.bot import boards
from app.bot.cards import LIMIT, Button, Card, SlowCard, lines, paragraphs, plain, size, small
from app.bot.games import LOOKS, word
from app.session.hosting import open_challenge
from app.session.hosting.member import Member, needs_solver
from app.session.play.duel import DuelPlay
from app.session.play.sitting import Play
from app.text.advice import describe
from app.text.languages import typing_tip
from app.text.rounds import game_name, greeting, labelled, meaning, outcome, round_name
from core import Advice, Challenge, Game, GameError, Refusal, Series, Setup, Source
from core.phrases import counted, listed

_ADVISED = 3
_SPARE = 30  # characters, for the gaps and the empty row around a drawing
_UNRANKED = (
    "Not on the leaderboard: somebody who had seen this daily used `/forget` before your first "
    "round, and I can't tell you from them. Tomorrow's will count."
)

# Opening a round


def start(
    member: Member, setup: Setup, daily: bool = False, secret: str | None = None
) -> Card | SlowCard:
    return _greet(member, member.deal(setup, daily=daily, secret=secret))


def carry_on(member: Member) -> Card | SlowCard:
    return _greet(member, member.in_hand or member.deal(Setup(Game.WORDLE)))


def again(member: Member, id: str) -> Card | SlowCard:
    return start(member, member.round(id).sequel)


def challenge_channel(member: Member, setup: Setup, secret: str) -> Card:
    id = open_challenge.issue(member, setup, secret)
    terms = f"{game_name(setup)}, in {counted(setup.tries or 0, 'guess')}"
    post = Card(
        f"### ⚔️ {plain(member.caller.name)} challenges you\n{terms}. Can you find their secret?",
        (Button("Take the challenge", "accept", id),),
    )
    return Card("Your challenge is posted. Nobody else can see your secret.", post=post)


def accept(member: Member, id: str) -> Card | SlowCard:
    return _greet(member, open_challenge.accept(member, id))


def _greet(member: Member, play: Play) -> Card | SlowCard:
    def opened() -> Card:
        member.catch_up(play)
        return board(member, play, small(greeting(play.record, member.player.today)))

    return opened if needs_solver(play) else opened()


# Playing it


def guess_in_hand(member: Member, text: str) -> Card | SlowCard:
    if not (play := member.in_hand):
        raise GameError("You have no round under way: start one with /play")
    return guess(member, play.record.id, text)


def guess(member: Member, id: str, text: str) -> Card | SlowCard:
    play = member.round(id)

    def played() -> Card:
        try:
            member.guess(play, text)
        except Refusal as refusal:
            return board(member, play, Card.refusal(refusal).text, draft=text)
        return board(member, play)

    return played if needs_solver(play) else played()


def hint(member: Member, id: str) -> SlowCard:
    play = member.round(id)
    return lambda: board(member, play, hint_text(member, play))


def hint_text(member: Member, play: Play) -> str:
    found, round = member.hint(play), play.round
    if isinstance(found, Advice):
        told = [describe(each, round.unsolved) for each in found.suggestions[:_ADVISED]]
    else:
        told = [found]
    left = [f"{len(board.candidates):,}" for board in round.unsolved]
    noun = f"Possible {round.rules.secret_name}s{', board by board' if left[1:] else ''}"
    more = "" if isinstance(found, Advice) else " Ask again for more."
    return lines(*(f"💡 {plain(text)}" for text in told), small(f"{noun}: {listed(left)}.{more}"))


def offer_to_give_up(member: Member, id: str) -> Card:
    play = member.round(id)
    play.require_under_way()
    choices = Button("Yes, give up", "concede", id), Button("Keep playing", "show", id)
    return board(member, play, "**Give up?** It counts as a loss.")._replace(buttons=choices)


def give_up(member: Member, id: str) -> Card:
    member.give_up(play := member.round(id))
    return board(member, play)


def show(member: Member, id: str) -> Card:
    return board(member, member.round(id))


def share(member: Member, id: str) -> Card:
    play = member.round(id)
    heading, _, squares = member.player.share_text(play.record).partition("\n")
    if play.record.source is Source.CHOSEN:  # its code would give the secret to a terminal
        code = Challenge(play.record.setup, play.record.secrets).code
        heading = heading.replace(code, "challenge")
    heading = f"**{plain(member.caller.name)}** · {plain(heading)}"
    # Only the largest games are too long, and a part of their squares would tell nothing.
    post = Card(whole if size(whole := f"{heading}\n{squares}") <= LIMIT else heading)
    card = board(member, play, small("Posted, without any letters."))
    others = tuple(button for button in card.buttons if button.action != "share")
    return card._replace(buttons=others, post=post)


# Drawing it


def board(member: Member, play: Play, note: str = "", draft: str = "") -> Card:
    """The player's own, with its buttons. An unfinished one becomes the round in hand."""
    member.hold(play)
    id = play.record.id
    if member.may_have_seen(play.record):
        note = lines(note, small(_UNRANKED))
    if play.under_way:
        guessing = Button("Guess", "guess", id, draft)
        buttons = guessing, Button("Hint", "hint", id), Button("Give up", "giveup", id)
    else:
        posting = Button("Post result", "share", id)
        buttons = posting, Button("Review", "review", id), Button("Play again", "again", id)
    return Card(drawing(play, note, grid=True), buttons, id)


def drawing(play: Play, note: str = "", *, grid: bool = False) -> str:
    """One message's worth. A `grid` has empty rows for the guesses to come."""
    record, round, game = play.record, play.round, play.record.setup.game
    above = lines(f"### {game.title()}", small(_standing(play)))
    below = paragraphs(_ending(play) if record.over else _aids(play), note, _trouble(play))
    empty = boards.empty_rows(game, round) if grid else ""
    room = LIMIT - size(above + below + empty) - _SPARE
    if isinstance(play, DuelPlay):
        rows = boards.fitted_duel(game, play.duel, play.names, room)
    else:
        rows = boards.fitted(game, round, room)
    return paragraphs(above, lines(rows, empty), below)


def _standing(play: Play) -> str:
    record, tries = play.record, play.record.setup.tries
    turn = f"guess {len(record.guesses) + 1}{f' of {tries}' if tries else ''}"
    # The turn says how many tries there are.
    name = round_name(record).removesuffix(counted(tries or 0, "try")).removesuffix(", ")
    score = record.score if tries else counted(len(record.guesses), "guess")
    parts = [name, score if record.over else turn, "with help" if record.help else ""]
    text = " · ".join(filter(None, parts))
    return text[0].upper() + text[1:]


def _aids(play: Play) -> str:
    look, own, remark = LOOKS[play.record.setup.game], "", ""
    if isinstance(play, DuelPlay):
        own = f"Your word: {word(play.rules, play.rival.secret)}"
        remark = play.remark and f"💬 {play.names[1]}: “{plain(play.remark)}”"
    # Colours have to be typed, so their key stays. Other keys are needed only at first.
    wanted = not play.record.guesses or not play.record.setup.has_words
    key = [*look.key(play.rules).splitlines(), typing_tip(play.rules)] if wanted else []
    return lines(remark, own, boards.symbols(play.round), *map(small, key))


def _ending(play: Play) -> str:
    record, rules = play.record, play.rules
    told = [f"{'🎉' if record.won else '🏁'} **{outcome(record)}**"]
    if len(record.secrets) == 1:
        [secret] = record.secrets
        told.append(f"The {rules.secret_name} was **{rules.capital(secret)}**.")
        told.append(small(plain(": ".join(meaning(record, secret)))))
    else:
        told += [
            f"{label}**{rules.capital(secret)}**"
            for (label, board), secret in zip(
                labelled(play.round.boards), record.secrets, strict=True
            )
            if not board.solved
        ]
    if record.rival:
        told.append(f"Yours was **{rules.capital(record.rival.secret)}**.")
    if record.daily is not None:
        player = play.player
        due = player.clock().timestamp() + player.until_next_daily().total_seconds()
        streak = player.daily_streak(Series.of(record.setup))
        told.append(f"Daily streak **{streak.current:,}** · best **{streak.best:,}**")
        told.append(small(f"Next daily <t:{due:.0f}:R>"))
    return lines(*told)


def _trouble(play: Play) -> str:
    """Without the cause, which names the operator's files."""
    problem = play.player.history.problem
    return "⚠️ Your games aren't being saved just now." if problem else ""

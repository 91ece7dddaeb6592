"""A round: its board, and what each of its buttons does."""

from app.bot import boards
from app.bot.cards import LIMIT, Button, Card, SlowCard, lines, paragraphs, plain, size, small
from app.bot.games import LOOKS, word
from app.session.accounts.member import Member, needs_solver
from app.session.chat import open_challenge
from app.session.play.moves import GiveUp, Guess, Wait
from app.session.play.seat import Seat
from app.text.advice import describe
from app.text.languages import typing_tip
from app.text.rounds import game_name, greeting, labelled, meaning, outcome, round_name, side_names
from core import Advice, Challenge, Duel, Game, GameError, Refusal, Series, Setup, Source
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


def _greet(member: Member, seat: Seat) -> Card | SlowCard:
    def opened() -> Card:
        member.submit(seat, Wait())
        return board(member, seat, small(greeting(seat.view.record, member.player.today)))

    return opened if needs_solver(seat) else opened()


# Playing it


def guess_in_hand(member: Member, text: str) -> Card | SlowCard:
    if not (seat := member.in_hand):
        raise GameError("You have no round under way: start one with /play")
    return guess(member, seat.id, text)


def guess(member: Member, id: str, text: str) -> Card | SlowCard:
    seat = member.round(id)

    def played() -> Card:
        try:
            member.submit(seat, Guess(text))
        except Refusal as refusal:
            return board(member, seat, Card.refusal(refusal).text, draft=text)
        return board(member, seat)

    return played if needs_solver(seat) else played()


def hint(member: Member, id: str) -> SlowCard:
    seat = member.round(id)
    return lambda: board(member, seat, hint_text(member, seat))


def hint_text(member: Member, seat: Seat) -> str:
    found, round = member.hint(seat), seat.view.round
    if isinstance(found, Advice):
        told = [describe(each, round.unsolved) for each in found.suggestions[:_ADVISED]]
    else:
        told = [found.text]
    left = [f"{len(board.candidates):,}" for board in round.unsolved]
    noun = f"Possible {round.rules.secret_name}s{', board by board' if left[1:] else ''}"
    more = "" if isinstance(found, Advice) else " Ask again for more."
    return lines(*(f"💡 {plain(text)}" for text in told), small(f"{noun}: {listed(left)}.{more}"))


def offer_to_give_up(member: Member, id: str) -> Card:
    seat = member.round(id)
    seat.require_under_way()
    choices = Button("Yes, give up", "concede", id), Button("Keep playing", "show", id)
    return board(member, seat, "**Give up?** It counts as a loss.")._replace(buttons=choices)


def give_up(member: Member, id: str) -> Card:
    member.submit(seat := member.round(id), GiveUp())
    return board(member, seat)


def show(member: Member, id: str) -> Card:
    return board(member, member.round(id))


def share(member: Member, id: str) -> Card:
    seat = member.round(id)
    heading, _, squares = member.player.share_text(seat.view.record).partition("\n")
    if seat.view.record.source is Source.CHOSEN:  # its code would give the secret to a terminal
        code = Challenge(seat.view.setup, seat.view.record.secrets).code
        heading = heading.replace(code, "challenge")
    heading = f"**{plain(member.caller.name)}** · {plain(heading)}"
    # Only the largest games are too long, and a part of their squares would tell nothing.
    post = Card(whole if size(whole := f"{heading}\n{squares}") <= LIMIT else heading)
    card = board(member, seat, small("Posted, without any letters."))
    others = tuple(button for button in card.buttons if button.action != "share")
    return card._replace(buttons=others, post=post)


# Drawing it


def board(member: Member, seat: Seat, note: str = "", draft: str = "") -> Card:
    """The player's own, with its buttons. An unfinished one becomes the round in hand."""
    member.hold(seat)
    id = seat.id
    if member.may_have_seen(seat):
        note = lines(note, small(_UNRANKED))
    if seat.view.under_way:
        guessing = Button("Guess", "guess", id, draft)
        buttons = guessing, Button("Hint", "hint", id), Button("Give up", "giveup", id)
    else:
        posting = Button("Post result", "share", id)
        buttons = posting, Button("Review", "review", id), Button("Play again", "again", id)
    return Card(drawing(seat, note, grid=True), buttons, id)


def drawing(seat: Seat, note: str = "", *, grid: bool = False) -> str:
    """One message's worth. A `grid` has empty rows for the guesses to come."""
    record, round, game = seat.view.record, seat.view.round, seat.view.setup.game
    above = lines(f"### {game.title()}", small(_standing(seat)))
    below = paragraphs(_ending(seat) if record.over else _aids(seat), note, _trouble(seat))
    empty = boards.empty_rows(game, round) if grid else ""
    room = LIMIT - size(above + below + empty) - _SPARE
    if rival := seat.view.rival:
        rows = boards.fitted_duel(game, Duel(round, rival), side_names(record), room)
    else:
        rows = boards.fitted(game, round, room)
    return paragraphs(above, lines(rows, empty), below)


def _standing(seat: Seat) -> str:
    record, tries = seat.view.record, seat.view.setup.tries
    turn = f"guess {len(record.guesses) + 1}{f' of {tries}' if tries else ''}"
    name = round_name(record, tries=False)  # the turn says how many there are
    score = record.score if tries else counted(len(record.guesses), "guess")
    parts = [name, score if record.over else turn, "with help" if record.help else ""]
    text = " · ".join(filter(None, parts))
    return text[0].upper() + text[1:]


def _aids(seat: Seat) -> str:
    look, own, remark = LOOKS[seat.view.setup.game], "", ""
    if (view := seat.view).rival:
        own = f"Your word: {word(view.rules, view.own_secret)}"
        remark = view.remark and f"💬 {side_names(view.record)[1]}: “{plain(view.remark)}”"
    # Colours have to be typed, so their key stays. Other keys are needed only at first.
    wanted = not seat.view.record.guesses or not seat.view.setup.has_words
    key = [*look.key(seat.view.rules).splitlines(), typing_tip(seat.view.rules)] if wanted else []
    return lines(remark, own, boards.symbols(seat.view.round), *map(small, key))


def _ending(seat: Seat) -> str:
    record, rules = seat.view.record, seat.view.rules
    told = [f"{'🎉' if record.won else '🏁'} **{outcome(record)}**"]
    if len(record.secrets) == 1:
        [secret] = record.secrets
        told.append(f"The {rules.secret_name} was **{rules.capital(secret)}**.")
        told.append(small(plain(": ".join(meaning(record, secret)))))
    else:
        told += [
            f"{label}**{rules.capital(secret)}**"
            for (label, board), secret in zip(
                labelled(seat.view.round.boards), record.secrets, strict=True
            )
            if not board.solved
        ]
    if record.rival:
        told.append(f"Yours was **{rules.capital(record.rival.secret)}**.")
    if record.daily is not None:
        player = seat.player
        due = player.clock().timestamp() + player.until_next_daily().total_seconds()
        streak = player.daily_streak(Series.of(record.setup))
        told.append(f"Daily streak **{streak.current:,}** · best **{streak.best:,}**")
        told.append(small(f"Next daily <t:{due:.0f}:R>"))
    return lines(*told)


def _trouble(seat: Seat) -> str:
    """Without the cause, which names the operator's files."""
    problem = seat.player.history.problem
    return "⚠️ Your games aren't being saved just now." if problem else ""

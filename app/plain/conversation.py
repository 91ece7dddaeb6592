"""Text in and text out. Whoever drives it shows the prompt, and hands back the answer."""

from functools import partial

from app.plain import lookups
from app.plain.activity import Activity, Command, Leave, Lines, Prompt
from app.plain.assisting import Assisting
from app.plain.challenging import Challenging
from app.plain.playing import Playing
from app.plain.reviewing import Reviewing
from app.plain.training import Training
from app.session.coach.training import HABITS, KINDS, Trainer
from app.session.play.moves import MovedOn
from app.session.play.options import for_coach
from app.session.play.seat import Seat
from app.session.work import Stop, never
from core import GameError, Mode

_COMMONEST = (
    "At any prompt: !hint, !list (the candidates), !giveup, or !quit, which keeps the round.\n"
    "After a round: !review and !share. !help has every command."
)


class Conversation:
    def __init__(
        self, opening: Seat | Trainer, stop: Stop = never, *, attended: bool = False
    ) -> None:
        """Slow work raises `Cancelled` once `stop` says so."""
        self.player, self.over, self._stop = opening.player, False, stop
        self._reviews = Reviewing(self.player, stop, attended=attended)
        self._home = (
            Playing(opening, self._reviews, stop)
            if isinstance(opening, Seat)
            else Training(opening, stop)
        )
        self._playing = self._home if isinstance(self._home, Playing) else None
        self._activity: Activity = self._home

    @property
    def prompt(self) -> Prompt:
        return self._activity.prompt

    def begin(self) -> Lines:
        yield from self._home.introduce()
        yield _COMMONEST if self._playing else "!help has every command, and !quit leaves."
        yield from self._home.begin()

    def answer(self, text: str) -> Lines:
        text = text.strip()
        commanded = text.startswith("!")
        try:
            yield from self._obey(text) if commanded else self._activity.take(text)
        except MovedOn as news:
            yield f"{news}."
            yield from self._playing.catch_up() if self._playing else ()
        except GameError as error:
            yield f"{error}." if commanded else f"{error}. Try again."
        except Leave:
            yield from self.leave()

    def leave(self) -> Lines:
        self.over = True
        self.player.leave()
        kept = self._playing and self._playing.seat.kept
        yield "\nGoodbye. Your round is saved." if kept else "\nGoodbye."

    @property
    def _commands(self) -> dict[str, Command]:
        activity, player, game = self._activity, self.player, self._activity.setup.game
        commands = {
            **activity.commands,
            **{n: c for n, c in self._reviews.commands.items() if n not in activity.commands},
            "find": Command(
                lambda text: lookups.find(activity.finder, text),
                "look up words; ? is any letter and * any number. Every part is optional",
                lookups.FIND,
            ),
            "stats": Command(lambda _: lookups.stats(player, game), "statistics"),
            "insights": Command(lambda _: self._reviews.insights(game), "your habits"),
            "train": Command(self._train, "puzzles", "[KIND or HABIT]"),
            "past": Command(lambda _: lookups.past(player, game), "your latest rounds"),
            "delete": Command(partial(lookups.delete, player, game), "one of those", "NUMBER"),
            "set": Command(lambda text: lookups.setting(player, text), "settings", "[NAME VALUE]"),
            "assist": Command(self._assist, "advice, step by step, for a game played elsewhere"),
            "computer": Command(self._challenge, "challenge the computer to find your secret"),
        }
        if activity is not self._home:
            commands["back"] = Command(self._back, "return to your own round")
        commands["help"] = Command(self._help, "the rules, and this list")
        return commands | {"quit": Command(lambda _: self.leave(), "leave; the round is kept")}

    def _obey(self, text: str) -> Lines:
        name, _, rest = text[1:].partition(" ")
        if not (command := self._commands.get(name.lower())):
            known = ", ".join(f"!{each}" for each in self._commands)
            raise GameError(f"{f'!{name}'!r} isn't a command here. These are: {known}")
        return command.run(rest.strip())

    def _help(self, _: str) -> Lines:
        yield from self._activity.introduce()
        for name, (_run, about, arguments) in self._commands.items():
            yield f"{f'!{name} {arguments}'.strip()}: {about}."

    def _assist(self, _: str) -> Lines:
        return self._turn_to(
            Assisting(self.player, for_coach(self._home.setup), self._reviews, self._stop)
        )

    def _challenge(self, _: str) -> Lines:
        return self._turn_to(Challenging(self.player, for_coach(self._home.setup), self._stop))

    def _train(self, text: str) -> Lines:
        setup, name = self._home.setup, text.lower() or "mixed"
        kind, habit = ("mixed", name) if name in HABITS and name not in KINDS else (name, "")
        hard = True if setup.mode is not Mode.NORMAL else None
        trainer = Trainer(self.player, setup.game, kind, setup.language, hard, habit)
        return self._turn_to(Training(trainer, self._stop))

    def _turn_to(self, tool: Activity) -> Lines:
        self._activity = tool
        yield from tool.introduce()
        yield "!back returns to your own round, and !help has every command."
        yield from tool.begin()

    def _back(self, _: str) -> Lines:
        self._activity = self._home
        return self._home.recap()

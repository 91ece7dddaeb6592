"""The line mode as text in and text out. Its caller shows the prompt and hands back the answer."""

from collections.abc import Callable
from functools import partial

from app.plain import lookups
from app.plain.activity import Activity, Command, Leave, Lines, Prompt
from app.plain.assistant import AssistantActivity
from app.plain.computer import ComputerActivity
from app.plain.playing import PlayActivity, Submit
from app.plain.reviewing import ReviewCommands
from app.plain.training import TrainingActivity
from app.session.coach.training import HABITS, KINDS, Trainer
from app.session.coach.training_record import TrainingKind
from app.session.play.moves import MovedOn
from app.session.play.options import for_coach
from app.session.play.seat import Seat
from app.session.work import HistoryWork, Stop, Work, never
from core import GameError, Mode
from core.coach.lesson_kinds import SEVERAL_BOARDS_ONLY

_COMMONEST_COMMANDS = (
    "At any prompt: !hint, !list (the candidates), !giveup, or !quit, which keeps the round.\n"
    "After a round: !review and !share. !help has every command."
)


class Conversation:
    """One run of the line mode, which opens on a round (a `Seat`) or on training (a `Trainer`).

    It runs commands, which begin with `!`, and passes every other answer to the current activity.
    """

    def __init__(
        self,
        opening: Seat | Trainer,
        stop: Stop = never,
        *,
        attended: bool = False,
        submit: Submit = Seat.submit,
        metered: Callable[[Work[str]], Work[str]] = lambda work: work,
    ) -> None:
        """Open on a round, given as the player's `Seat` at it, or on training puzzles.

        Slow work is cancelled once `stop()` returns True. `attended` says that the input comes from
        a person and not from a script. A server gives `submit` and `metered`, so as to rank moves
        and to ration the reading of a whole history.
        """
        self.player = opening.player
        self.over = False
        self._stop = stop
        self._metered = metered
        self._reviews = ReviewCommands(self.player, stop, attended=attended)

        self._home: PlayActivity | TrainingActivity
        """The activity that the conversation opened on, to which `!back` returns."""
        if isinstance(opening, Seat):
            self._home = PlayActivity(opening, self._reviews, stop, submit)
        else:
            self._home = TrainingActivity(opening, stop)
        self._activity: Activity = self._home

    @property
    def prompt(self) -> Prompt:
        """What to ask the player next."""
        return self._activity.prompt

    def begin(self) -> Lines:
        """Yield the lines to print before the first prompt."""
        yield from self._home.introduce()
        if isinstance(self._home, PlayActivity):
            yield _COMMONEST_COMMANDS
        else:
            yield "!help has every command, and !quit leaves."
        yield from self._home.begin()

    def answer(self, text: str) -> Lines:
        """Act on a line that the player typed, and yield the response or an error message."""
        text = text.strip()
        is_command = text.startswith("!")
        try:
            if is_command:
                yield from self._run_command(text.removeprefix("!"))
            else:
                yield from self._activity.answer(text)
        except MovedOn as error:  # another copy of the program has played this round meanwhile
            yield f"{error}."
            if isinstance(self._home, PlayActivity):
                yield from self._home.catch_up()
        except GameError as error:
            yield f"{error}." if is_command else f"{error}. Try again."
        except Leave:
            yield from self.leave()

    def leave(self) -> Lines:
        """End the conversation, and say goodbye."""
        self.over = True
        self.player.leave()
        if isinstance(self._home, PlayActivity) and self._home.seat.is_stored:
            yield "\nGoodbye. Your round is saved."
        else:
            yield "\nGoodbye."

    # Commands

    def _run_command(self, text: str) -> Lines:
        """Run the command named by a text's first word, with the rest of the text as arguments.

        Return the command's output. Raise `GameError` if there is no such command.
        """
        name, _, arguments = text.partition(" ")
        commands = self._available_commands()
        command = commands.get(name.lower())
        if not command:
            typed = f"!{name}"
            choices = ", ".join(f"!{choice}" for choice in commands)
            raise GameError(f"{typed!r} isn't a command here. These are: {choices}")
        return command.run(arguments.strip())

    def _available_commands(self) -> dict[str, Command]:
        """Return the commands that are available now, by name, in the order that `!help` lists."""
        commands = dict(self._activity.commands)
        for name, command in self._reviews.commands.items():
            commands.setdefault(name, command)  # the activity's own command of that name wins
        commands.update(self._general_commands())
        if self._activity is not self._home:
            commands["back"] = Command(self._go_back, "return to your own round")
        commands["help"] = Command(self._help, "the rules, and this list")
        commands["quit"] = Command(lambda _: self.leave(), "leave; the round is kept")
        return commands

    def _general_commands(self) -> dict[str, Command]:
        """Return the commands that look things up or open a tool, whatever the activity.

        Each `Command` has a function of the typed arguments, its description for `!help`, and
        perhaps the arguments that it takes.
        """
        player = self.player
        game = self._activity.setup.game
        return {
            "find": Command(
                lambda text: lookups.find_words(self._activity.finder, text),
                "look up words; ? is any letter and * any number. Every part is optional",
                lookups.FIND_ARGUMENTS,
            ),
            "stats": Command(self._show_statistics, "statistics"),
            "insights": Command(
                lambda _: lookups.show_insights(player, game, self._stop), "your habits"
            ),
            "train": Command(self._open_training, "puzzles", "[KIND or HABIT]"),
            "past": Command(lambda _: lookups.list_past_rounds(player, game), "your latest rounds"),
            # `!help` lists this straight after "your latest rounds", which "those" refers to.
            "delete": Command(
                partial(lookups.delete_round, player, game), "one of those", "NUMBER"
            ),
            "set": Command(partial(lookups.show_or_set, player), "settings", "[NAME VALUE]"),
            "assist": Command(
                self._open_assistant, "advice, step by step, for a game played elsewhere"
            ),
            "computer": Command(self._open_computer, "challenge the computer to find your secret"),
        }

    def _help(self, _: str) -> Lines:
        """Explain the current activity, and list every command."""
        yield from self._activity.introduce()
        for name, command in self._available_commands().items():
            usage = f"!{name} {command.arguments}".strip()
            yield f"{usage}: {command.about}."

    def _show_statistics(self, _: str) -> Lines:
        game = self._activity.setup.game
        work = HistoryWork(lambda stop: lookups.show_statistics(self.player, game))
        yield from self._metered(work)(self._stop)

    def _open_assistant(self, _: str) -> Lines:
        setup = for_coach(self._home.setup)
        return self._switch_to(AssistantActivity(self.player, setup, self._reviews, self._stop))

    def _open_computer(self, _: str) -> Lines:
        setup = for_coach(self._home.setup)
        return self._switch_to(ComputerActivity(self.player, setup, self._stop))

    def _open_training(self, text: str) -> Lines:
        """Switch to training. `text` names a kind of puzzle or a habit, or is "" for a mixture."""
        name = text.lower() or TrainingKind.MIXED
        is_habit = name in HABITS and name not in KINDS  # a name that is both means the kind
        setup = self._home.setup
        hard = None  # which asks the trainer for the player's usual mode
        can_be_hard = name not in SEVERAL_BOARDS_ONLY
        if can_be_hard and setup.mode is not Mode.NORMAL:  # hard mode carries over from the round
            hard = True
        trainer = Trainer(
            self.player,
            setup.game,
            kind=TrainingKind.MIXED if is_habit else name,
            habit=name if is_habit else "",
            language=setup.language,
            hard=hard,
        )
        return self._switch_to(TrainingActivity(trainer, self._stop))

    def _switch_to(self, activity: Activity) -> Lines:
        """Make another activity the current one, and start it."""
        self._activity = activity
        yield from activity.introduce()
        yield "!back returns to your own round, and !help has every command."
        yield from activity.begin()

    def _go_back(self, _: str) -> Lines:
        """Return to the activity that the conversation opened on, and show where it stands."""
        self._activity = self._home
        return self._home.recap()

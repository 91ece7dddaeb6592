"""What a player does on two machines, as steps for tests."""

from io import BytesIO

from app.importing.imports import Import
from app.session.history.exports import Export
from core import Game, Setup
from tests.app.files import share
from tests.histories import PeekingDealer


def bring(player, text):
    """Import a text into a player's history, and return the outcome."""
    return Import.read(player, BytesIO(text.encode())).run()


def send(source, target):
    """Export one player's history, import it into another's, and return the outcome."""
    return bring(target, Export(source).json())


def contents_of(player):
    """Return all that a history holds, in an order that is the same on any machine."""
    contents = player.history.contents()
    return contents._replace(records=sorted(contents.records, key=lambda record: record.id))


def beginnings_of(*records):
    """Return every beginning of these rounds, as the secrets and the guesses so far."""
    return {
        (record.secrets, record.guesses[:count])
        for record in records
        for count in range(1, record.turns + 1)
    }


def play_at_random(player, rng):
    """Make one move in some round, and return that round if the move was a guess."""
    dealer = PeekingDealer(player)
    game = rng.choice([Game.WORDLE, Game.JOTTO])
    seat = dealer.daily(game) if rng.random() < 0.6 else dealer.resume(game, Setup(game))
    match rng.choice(["guess"] * 5 + ["mark", "help", "give up"]):
        case "guess":
            seat.guess(rng.choice(["slate", "moist", "fuzzy", *seat.record.secrets]))
            return seat.record
        case "mark":
            seat.mark(rng.choice("abc"))
        case "help":
            seat.use_help(rng.choice(["list", "fact"]))
        case "give up":
            seat.give_up()
    return None


def import_at_random(player, rng):
    """Import a result, a game or totals, from so few that they often clash."""
    puzzle = rng.randint(900, 902)
    result = share(puzzle, rng.randint(2, 3), hard=rng.choice([False, True]))
    game = f"puzzle,guesses\n{puzzle},{rng.choice(['slate', 'moist'])} crane"
    totals = f'{{"gamesPlayed": {rng.randint(2, 3)}, "guesses": {{"{rng.randint(3, 4)}": 2}}}}'
    bring(player, rng.choice([result, game, totals]))


def delete_at_random(player, rng):
    """Delete a finished round, a result or the totals, and return it."""
    history = player.history
    things = [*history.finished(), *history.results()]
    if history.totals():
        things.append(history.totals())
    if not things:
        return None
    unwanted = rng.choice(things)
    player.delete(unwanted)
    return unwanted

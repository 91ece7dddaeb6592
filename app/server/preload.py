"""What every visitor's process would otherwise load for itself. Importing this loads it.

Only the process from which the others are forked imports it.
"""

import gc
from importlib import import_module

from app.session.coach.review import Review
from app.session.history.elsewhere import build_outside_record
from app.session.player import Player
from app.session.work import never, new_coach
from app.tui.screens import load_all
from core import Round, Setup
from core.games.catalog import DEFAULT_GAME


def _load_the_coachs_tables() -> None:
    """Review a round as one of ours, and as one played elsewhere, which has other secrets."""
    player = Player.local(stored=False)
    setup = Setup(DEFAULT_GAME)
    rules = player.library.rules(setup)
    coach = new_coach(never, player.settings.vocabulary)
    secret = rules.lexicon.secrets[0]
    *_, round = coach.play_out(Round.against(rules, secret, tries=setup.tries))
    record = build_outside_record(player, setup, round.guesses, round.secrets)
    list(Review(player, record).run(never))


import_module("app.server.race_reviews")
import_module("app.server.visit_process")
import_module("app.tui.remote.app")
load_all()
_load_the_coachs_tables()
# A collection writes to each object that it looks at, which would copy the shared memory.
gc.collect()
gc.freeze()

"""The guesses for one table: raced by the search, proved where that is in reach, and made safe.

This is where a strategy and an effort become a course of work. A one-step strategy only picks its
guesses, and the search then tells how many more to expect. The `search` strategy goes through all
three steps, except on a sample, about which nothing can be proved.
"""

from collections.abc import Callable, Iterator, Sequence
from math import inf

from core.advice import Effort, Strategy
from core.solver.meter import WorkMeter
from core.solver.search.branch_and_bound import GuessCost, Search
from core.solver.search.proof_checks import ProofChecks
from core.solver.search.race import (
    ENTRANTS,
    GLANCE_STAGES,
    Costs,
    Standings,
    best_first,
    leader_of,
    race,
    stages_for,
)
from core.solver.tables.reply_table import Position, ReplyTable
from core.solver.tables.strategies import best_guesses

_MOST_TO_TRY_PROVING = 100  # candidates, unless the effort is exact
_PROOF_WORK = {Effort.QUICK: 2e8, Effort.NORMAL: 4e8, Effort.MAX: 4e9, Effort.EXACT: inf}
_BRIEF_RESCUE_WORK = 2e8  # for the figures of a guess that may not be the one advised
_FULL_RESCUE_WORK = 4e11  # for all the games that follow an opener
_RACE_SHARE = 0.2  # of the progress, when a proof follows


class SearchDriver:
    """A chooser of guesses for the positions of one table, under one strategy and effort."""

    def __init__(
        self,
        table: ReplyTable,
        meter: WorkMeter,
        strategy: Strategy,
        effort: Effort,
        *,
        thorough: bool,
    ) -> None:
        """Unless it is `thorough`, it tries for a proof only where that is as quick as a search."""
        self.table = table
        self.proved = False
        """Whether the best play has been proved for the position that was asked about."""
        self._strategy = strategy
        self._effort = effort
        self._search = Search(table, meter)
        self._checks = ProofChecks(self._search, effort)
        self._can_prove = strategy is Strategy.SEARCH and not table.sampled
        self._most_to_prove = _MOST_TO_TRY_PROVING
        if not thorough:
            self._most_to_prove = min(_MOST_TO_TRY_PROVING, 2 * len(table.reply_codes))

        self._stages = stages_for(effort, table)
        # Later positions are searched as deeply as in the first stage that isn't greedy.
        self._depth = self._stages[1].depth
        if table.equal_odds:  # a proof of safety saves their lost rounds sooner than a wider search
            self._depth = self._depth._replace(rescue=0)

    # Advice

    def rank(
        self, position: Position, seeded: Sequence[int] = (), *, glance: bool = False
    ) -> Iterator[Standings]:
        """Yield better and better rankings, which have the `seeded` guesses however poor."""
        entrants = self._guesses_to_race(position, ENTRANTS)
        stages = GLANCE_STAGES if glance else self._stages
        if self._strategy is not Strategy.SEARCH:
            # The strategy sets the order; playing out only tells how many guesses to expect.
            order = [*entrants, *seeded]
            for progress, costs in race(self._search, position, entrants, stages[:1], seeded):
                in_order = {guess: costs[guess] for guess in order if guess in costs}
                yield Standings(progress, in_order)
            return

        must_prove = self._can_prove and self._effort is Effort.EXACT
        is_small = len(position.group) <= self._most_to_prove
        if self._can_prove and is_small and not must_prove:
            # A proof is often quicker than the later stages.
            *_, (_, costs) = race(self._search, position, entrants, stages[:1], seeded)
            for _ in self._prove(position, None, costs):
                pass
        if not self.proved:
            race_share = _RACE_SHARE if must_prove else 1
            for progress, costs in race(self._search, position, entrants, stages, seeded):
                if progress < 1:
                    yield Standings(progress * race_share, costs)
            if must_prove:
                for progress in self._prove(position, None, costs):
                    yield Standings(race_share + progress * (1 - race_share), costs)
        yield Standings(1, self._final_ranking(position, costs, seeded))

    def _guesses_to_race(self, position: Position, count: int) -> list[int]:
        """Return up to `count` guesses that look best without any looking ahead."""
        if self._strategy is not Strategy.SEARCH:
            return best_guesses(self._strategy, self.table, position, count, self._search.meter)
        if position.tries <= 1 or len(position.group) <= 2:
            inoffensive = [row for row in position.group if self.table.allowed[row]]
            return inoffensive[:count] or [position.group[0]]
        return self._search.shortlist(position, count).guesses[:count]

    def _prove(self, position: Position, opener: int | None, costs: Costs) -> Iterator[float]:
        """Try for a proof, starting from the race's leader. Yield progress, and set `proved`."""
        leader = leader_of(costs)
        self._search.set_plan(position, leader, costs[leader])
        work = _PROOF_WORK[self._effort]
        if not self.table.equal_odds:
            work /= 2
        for progress in self._checks.prove(position, opener, work):
            if progress < 1:
                yield progress
            else:
                self.proved = True

    def _final_ranking(self, position: Position, costs: Costs, seeded: Sequence[int]) -> Costs:
        """Return the race's ranking, corrected by any proof and by the tests of safety."""
        if self.proved:
            costs = self._proved_first(position, costs, seeded)
        if not self._can_prove:
            return costs
        if self.table.equal_odds:
            return self._safest_first_among_equals(position, costs)
        return self._safest_first_among_unequals(position, costs)

    def _proved_first(self, position: Position, costs: Costs, seeded: Sequence[int]) -> Costs:
        """Put the proved guess first, and give it and the seeded ones their exact figures."""
        best = self._checks.prover.best_guess(position)
        if len(position.group) <= 2 or position.tries <= 1:
            # The prover takes the likeliest even if it is offensive. The race's leader never is.
            leader = leader_of(costs)
            self.proved = bool(self.table.weights[leader] == self.table.weights[best])
            best = leader

        costs = dict(costs)
        for guess in (best, *seeded):
            work = inf if guess == best else _PROOF_WORK[self._effort]
            exact_cost = self._checks.exact_cost(position, guess, work)
            if exact_cost is not None:
                costs[guess] = exact_cost
        return best_first(costs, leader=best)

    def _safest_first_among_equals(self, position: Position, costs: Costs) -> Costs:
        """Rank the guesses again, since the search may miss a safe line or the only safe guess."""
        costs = dict(costs)
        for guess, cost in costs.items():
            if cost.lost:
                rescued = self._checks.rescue(position, guess, self._depth, _BRIEF_RESCUE_WORK)
                costs[guess] = min(cost, rescued)  # a proof's figure may be better than the plans'
        if self.proved or position.tries <= 1:
            return best_first(costs, leader=leader_of(costs))

        by_hope = sorted(costs, key=lambda guess: costs[guess].optimistic)
        if costs[by_hope[0]].lost:
            guess, cost = self._fully_rescued(position, costs, by_hope)
            costs[guess] = cost
        return best_first(costs)

    def _fully_rescued(
        self, position: Position, costs: Costs, by_hope: Sequence[int]
    ) -> tuple[int, GuessCost]:
        """Find the guess that loses the fewest, mend its plans, and return it with its figures."""
        checks = self._checks
        leader = min(costs, key=costs.__getitem__)
        preferred = [guess for guess in by_hope if self.table.in_vocabulary[guess]]
        work = checks.work_allowed(position, leader)
        safest = checks.safest(position, preferred, work, fewer_than=round(costs[leader].lost) + 1)
        guess = leader if safest is None else safest.guess

        with checks.within(work):
            self._search.deepen_fully(position, guess, self._depth)
        cost = checks.rescue(position, guess, self._depth, 2 * work)
        if safest is not None and safest.losses is not None:
            # That count is proved, even if the plans weren't all mended.
            cost = self._with_losses(cost, safest.losses)
        return guess, cost

    def _safest_first_among_unequals(self, position: Position, costs: Costs) -> Costs:
        """Rank the guesses again, since the search may overlook an unlikely word's loss."""
        costs = {guess: self._risk_checked(position, guess, cost) for guess, cost in costs.items()}
        if self.proved:
            return costs
        preferred = [guess for guess in best_first(costs) if self.table.in_vocabulary[guess]]
        safest = self._checks.safest(position, preferred or [leader_of(costs)])
        if safest is None:
            return best_first(costs)

        guess, losses = safest
        if guess not in costs:
            costs[guess] = self._search.cost_of(position, guess)
        if losses is not None:
            costs[guess] = self._with_losses(costs[guess], losses)
        return best_first(costs, leader=guess)

    def _risk_checked(self, position: Position, guess: int, cost: GuessCost) -> GuessCost:
        """Return a guess's figures with no loss if it is proved safe, and some if proved unsafe."""
        is_safe = self._checks.is_safe(position, guess)
        if is_safe is None:
            return cost
        if is_safe:
            return self._with_losses(cost, 0)
        least_weight = float(self.table.weights[position.group[-1]])
        return self._with_losses(cost, max(cost.lost, least_weight))

    def _with_losses(self, cost: GuessCost, lost: float) -> GuessCost:
        """Return the same figures with another weight of lost rounds."""
        return GuessCost.of(cost.guesses, lost, cost.weight, self.table)

    # Whole games

    def first_guess(
        self, position: Position, opener: int | None, progress: Callable[[float], None]
    ) -> int:
        """Return the opener or else the best first guess, and plan the play that follows it."""
        if self._strategy is not Strategy.SEARCH:
            return self._guesses_to_race(position, 1)[0] if opener is None else opener
        if opener is None:
            for standings in self.rank(position):
                progress(standings.progress)
            opener = leader_of(standings.costs)
        elif self._can_prove:
            self._plan_after(position, opener, progress)
        if self._can_prove and self.table.equal_odds and not self.proved:
            self._checks.rescue(position, opener, self._depth, _FULL_RESCUE_WORK)
        return opener

    def _plan_after(
        self, position: Position, opener: int, progress: Callable[[float], None]
    ) -> None:
        """Search the play after a given opener, and prove it if that is asked for or in reach."""
        must_prove = self._effort is Effort.EXACT
        race_share = 0 if must_prove else 1
        # With no rivals to thin out, the greedy stage has no use. A proof needs no other.
        stages = self._stages[:1] if must_prove else self._stages[1:]
        for standings in race(self._search, position, [opener], stages):
            progress(standings.progress * race_share)
        if must_prove or len(position.group) <= self._most_to_prove:
            for done in self._prove(position, opener, standings.costs):
                progress(race_share + done * (1 - race_share))

    def next_guess(self, position: Position) -> int:
        """Return the guess for a position that follows `first_guess`."""
        if self._strategy is not Strategy.SEARCH:
            return self._guesses_to_race(position, 1)[0]
        if self.proved:
            return self._checks.prover.best_guess(position)
        planned = self._search.best_guess(position, self._depth)
        # The plans for equal candidates have been rescued already.
        if self.table.equal_odds or len(position.group) <= 2:
            return planned
        preferred = list(dict.fromkeys([planned, *self._guesses_to_race(position, ENTRANTS)]))
        safest = self._checks.safest(position, preferred)
        return planned if safest is None else safest.guess

    def unavoidable_losses(
        self, position: Position, opener: int | None, *, every_word: bool
    ) -> int:
        """Return how many equal candidates any play must lose, as far as `first_guess` found out.

        A proof says so only if the vocabulary let it try `every_word`.
        """
        if not (self._can_prove and self.table.equal_odds):
            return 0
        if not (self.proved and every_word):
            return self._checks.known_losses(position, opener)
        prover = self._checks.prover
        cost = prover.cost(position) if opener is None else prover.cost_after(position, opener)
        return cost // prover.loss_cost

"""Chooses guesses for one table, by combining the search, the prover and the safety checks.

Under the `search` strategy there are three steps. The promising guesses race: each is played out,
and the leaders are searched more deeply. The best guess is then proved, if that takes little enough
work. Last, guesses are checked for losses that could be avoided. On a sample of the candidates
nothing can be proved, so only the race is run.

The opening of a whole dictionary is ranked more briefly, since most of its candidates weigh next to
nothing. A game then searches only the positions that it reaches.

A one-step strategy picks its own guesses, and the search only estimates their results.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from math import inf

from core.advice import Effort, Strategy
from core.solver.meter import WorkMeter
from core.solver.search.branch_and_bound import NEGLIGIBLE, GuessCost, Search
from core.solver.search.proof_checks import ProofChecks
from core.solver.search.race import (
    ENTRANTS,
    GLANCE_STAGES,
    OPENING_STAGES,
    Costs,
    RaceStage,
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
_UNEQUAL_PROOF_SHARE = 0.5  # of that work, if the candidates aren't equally likely
_BRIEF_RESCUE_WORK = 2e8  # to repair the plans of a guess that may not be the one advised
_FULL_RESCUE_WORK = 4e11  # for all the games that follow an opener
_RACE_SHARE = 0.2  # of the progress, when a proof follows
_FEWEST_IN_AN_OPENING = 5_000  # candidates; with fewer, the full race is quick enough
_MOST_TRIES_TO_THIN = 6  # with no more, greedy play loses some word of a whole dictionary anyway
_LEAST_SHARE_AFTER_THINNING = 0.95  # of the weight; the built-in lists keep about 99%


def _must_guess_a_candidate(position: Position) -> bool:
    """Whether only a candidate is worth guessing, as on the last try or with two words left."""
    is_last_try = position.tries <= 1
    return is_last_try or len(position.group) <= 2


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
        """Make an object that chooses guesses from a table of replies.

        A `thorough` driver attempts a proof in any position of up to `_MOST_TO_TRY_PROVING`
        candidates. Otherwise it does so only where a proof is likely to be as quick as a search.
        """
        self.table = table
        self.proved = False
        """Whether the best play has been proved for the position that was asked about."""
        self._strategy = strategy
        self._effort = effort
        self._search = Search(table, meter)
        self._checks = ProofChecks(self._search, effort)
        self._can_prove = strategy is Strategy.SEARCH and not table.sampled
        self._most_candidates_to_prove = _MOST_TO_TRY_PROVING
        if not thorough:
            # A proof is quick if one guess can leave about two candidates for each possible reply.
            possible_reply_count = len(table.reply_codes)
            most_for_quick_proof = 2 * possible_reply_count
            self._most_candidates_to_prove = min(_MOST_TO_TRY_PROVING, most_for_quick_proof)

        self._stages = stages_for(effort, table)
        """The stages of a race between guesses. The first is greedy, and the rest search deeper."""
        first_deeper_stage = self._stages[1]
        self._depth = first_deeper_stage.depth
        """How deeply the positions after the first guess are searched."""
        if table.equal_odds:
            # `rescue` has the search try extra guesses to avoid a loss. The checks are quicker.
            self._depth = self._depth._replace(rescue=0)

    # Advice

    def rank(
        self, position: Position, required_guesses: Sequence[int] = (), *, glance: bool = False
    ) -> Iterator[Standings]:
        """Yield better and better rankings of the guesses in a position. The last has progress 1.

        The most promising guesses race: each is played out, in stages of deeper and deeper search.
        The best is proved if the position is small or the effort is exact, which sets `proved`.

        The `required_guesses` are ranked however poor they are. With `glance`, only a few guesses
        are played out, greedily.
        """
        entrants = self._guesses_to_race(position, ENTRANTS)
        stages = GLANCE_STAGES if glance else self._stages
        greedy_only = stages[:1]
        if self._strategy is not Strategy.SEARCH:
            yield from self._rank_in_given_order(position, entrants, greedy_only, required_guesses)
            return

        if self._is_large_opening(position) and not glance:
            costs = yield from self._rank_opening(position, entrants, required_guesses)
            weight_of_likeliest = self.table.weights[position.group[0]]
            # Otherwise it may lose a likely word, which the full race would try to save.
            if costs[leader_of(costs)].lost < weight_of_likeliest:
                yield Standings(1, costs)
                return

        must_prove = self._can_prove and self._effort is Effort.EXACT
        is_small = len(position.group) <= self._most_candidates_to_prove
        if self._can_prove and is_small and not must_prove:
            # A proof is often quicker than the race's later stages, so it is tried before them.
            greedy_race = race(self._search, position, entrants, greedy_only, required_guesses)
            costs = list(greedy_race)[-1].costs
            self._prove_silently(position, costs)

        if not self.proved:
            race_share = _RACE_SHARE if must_prove else 1  # of the progress; a proof has the rest
            for progress, costs in race(self._search, position, entrants, stages, required_guesses):
                if progress < 1:  # 1 is kept for the final ranking
                    yield Standings(progress * race_share, costs)
            if must_prove:
                for progress in self._prove(position, costs):
                    yield Standings(race_share + progress * (1 - race_share), costs)
        yield Standings(1, self._final_ranking(position, costs, required_guesses))

    def _is_large_opening(self, position: Position) -> bool:
        """Whether a position is to be ranked by `_rank_opening`.

        That needs greedy play to be nearly the best. It isn't in hard mode, where it loses rounds,
        nor in a game with few replies.
        """
        table = self.table
        if table.equal_odds or table.has_few_replies or table.hard_mode.restricts:
            return False
        return self._effort is Effort.NORMAL and len(position.group) >= _FEWEST_IN_AN_OPENING

    def _rank_opening(
        self, position: Position, entrants: list[int], required_guesses: Sequence[int]
    ) -> Generator[Standings, None, Costs]:
        """Rank guesses by greedy play, against only the likelier candidates if those will do.

        Yield the standings on the way, and return the last costs. If some candidates aren't played,
        each guess is taken to risk at least the least likely of them.
        """
        thinned = self._thinned_opening(position)
        for standings in race(self._search, thinned, entrants, OPENING_STAGES, required_guesses):
            yield standings._replace(progress=0)  # the full race may still follow

        leaves_some_out = thinned != position
        least_likely_candidate = position.group[-1]
        least_risk = float(self.table.weights[least_likely_candidate]) if leaves_some_out else 0
        costs = {
            guess: self._with_losses(cost, max(cost.lost, least_risk))
            for guess, cost in standings.costs.items()
        }
        return best_first(costs)

    def _thinned_opening(self, position: Position) -> Position:
        """Return an opening without its candidates of negligible weight, unless they matter.

        They matter if they weigh much together. They also matter if there are tries to spare, since
        only playing them all can show that nothing is lost.
        """
        if position.tries > _MOST_TRIES_TO_THIN:
            return position
        weights = self.table.weights
        least_weight = NEGLIGIBLE * weights[position.group[0]]
        group = tuple(row for row in position.group if weights[row] >= least_weight)
        kept_share = weights.take(group).sum() / weights.take(position.group).sum()
        if kept_share < _LEAST_SHARE_AFTER_THINNING:
            return position
        return position._replace(group=group)

    def _rank_in_given_order(
        self,
        position: Position,
        entrants: list[int],
        stages: Sequence[RaceStage],
        required_guesses: Sequence[int],
    ) -> Iterator[Standings]:
        """Yield rankings that keep the order of the `entrants`, which a one-step strategy chose.

        The guesses are played out only to estimate their costs. The `required_guesses` come last.
        """
        order = [*entrants, *required_guesses]
        for progress, costs in race(self._search, position, entrants, stages, required_guesses):
            in_order = {guess: costs[guess] for guess in order if guess in costs}
            yield Standings(progress, in_order)

    def _guesses_to_race(self, position: Position, count: int) -> list[int]:
        """Return up to `count` guesses that look best without looking ahead, the best first.

        A strategy that doesn't search chooses them by its own rule. If only a candidate is worth
        guessing, offensive ones are left out, but the likeliest is kept if all are offensive.
        """
        if self._strategy is not Strategy.SEARCH:
            return best_guesses(self._strategy, self.table, position, count, self._search.meter)
        if _must_guess_a_candidate(position):
            is_inoffensive = self.table.allowed
            inoffensive = [row for row in position.group if is_inoffensive[row]]
            likeliest = position.group[0]
            return inoffensive[:count] if inoffensive else [likeliest]
        return self._search.shortlist(position, count).guesses[:count]

    def _most_promising_guess(self, position: Position) -> int:
        """Return the guess that looks best without looking ahead."""
        return self._guesses_to_race(position, count=1)[0]

    def _prove(
        self, position: Position, costs: Costs, opener: int | None = None
    ) -> Iterator[float]:
        """Try to prove the best play, yielding the fraction done. Set `proved` on success.

        `costs` is the ranking so far, whose best guess the prover starts from. With an `opener`,
        only the play after that guess is proved. The effort limits the work.
        """
        leader = leader_of(costs)
        self._search.set_plan(position, leader, costs[leader])  # the prover starts from this plan
        work = _PROOF_WORK[self._effort]
        if not self.table.equal_odds:
            work *= _UNEQUAL_PROOF_SHARE
        for progress in self._checks.prove(position, opener, work):
            if progress < 1:
                yield progress
            else:  # only a proof that succeeds reaches 1
                self.proved = True

    def _prove_silently(self, position: Position, costs: Costs) -> None:
        """Try to prove the best play without reporting progress. Set `proved` on success."""
        for _progress in self._prove(position, costs):
            pass

    def _final_ranking(
        self, position: Position, costs: Costs, required_guesses: Sequence[int]
    ) -> Costs:
        """Return the ranking, corrected by any proof and by checks for avoidable losses."""
        if self.proved:
            costs = self._with_proved_guess_first(position, costs, required_guesses)
        if not self._can_prove:  # the checks for losses are proofs too
            return costs
        if self.table.equal_odds:
            return self._safest_first_for_equal_odds(position, costs)
        return self._safest_first_for_unequal_odds(position, costs)

    def _with_proved_guess_first(
        self, position: Position, costs: Costs, required_guesses: Sequence[int]
    ) -> Costs:
        """Return the ranking with the proved best guess first, and with exact costs where known.

        The best guess gets its exact cost, and so do the `required_guesses` if the work allows. If
        the proved guess has to give way to a less likely, inoffensive word, `proved` is cleared.
        """
        best = self._checks.prover.best_guess(position)
        if _must_guess_a_candidate(position):
            # The prover picks the likeliest candidate even if it is offensive; the search doesn't.
            search_choice = leader_of(costs)
            weights = self.table.weights
            is_just_as_likely = bool(weights[search_choice] == weights[best])
            self.proved = is_just_as_likely
            best = search_choice

        costs = dict(costs)
        for guess in (best, *required_guesses):
            work = inf if guess == best else _PROOF_WORK[self._effort]
            exact_cost = self._checks.exact_cost(position, guess, work)
            if exact_cost is not None:
                costs[guess] = exact_cost
        return best_first(costs, leader=best)

    def _safest_first_for_equal_odds(self, position: Position, costs: Costs) -> Costs:
        """Rank guesses again after removing avoidable losses, for equally likely candidates.

        The search tries only a shortlist, so it may lose rounds that other play would win.

        1. The play planned after each losing guess is briefly repaired, to lose fewer rounds.
        2. If the most promising guess still loses, the safest guess is sought, and joins `costs`.
        """
        costs = dict(costs)
        for guess, cost in costs.items():
            if cost.lost:
                rescued = self._checks.rescue(position, guess, self._depth, _BRIEF_RESCUE_WORK)
                costs[guess] = min(cost, rescued)  # `cost` may be lower, if it came from a proof
        # A proved guess can't be bettered, and a last try has no later play to repair.
        first_place_is_settled = self.proved or position.tries <= 1
        if first_place_is_settled:
            return best_first(costs, leader=leader_of(costs))

        # The optimistic cost penalises losses only lightly, since more work avoids most of them.
        by_optimistic_cost = sorted(costs, key=lambda guess: costs[guess].optimistic)
        most_promising = by_optimistic_cost[0]
        if costs[most_promising].lost:
            guess, cost = self._rescue_safest_guess(position, costs, by_optimistic_cost)
            costs[guess] = cost
        return best_first(costs)

    def _rescue_safest_guess(
        self, position: Position, costs: Costs, by_optimistic_cost: Sequence[int]
    ) -> tuple[int, GuessCost]:
        """Find the guess that loses the fewest rounds, repair the play after it, and cost it.

        `by_optimistic_cost` has the guesses of `costs`, the most promising first. They are
        preferred in that order. If the work runs out, the cheapest guess in `costs` is used.
        """
        checks = self._checks
        cheapest = min(costs, key=lambda guess: costs[guess])
        preferred = [guess for guess in by_optimistic_cost if self.table.in_vocabulary[guess]]
        work = checks.work_allowed(position, cheapest)
        # A guess that loses just as many as the cheapest is accepted, as it may be a preferred one.
        losses_of_cheapest = round(costs[cheapest].lost)
        too_many_losses = losses_of_cheapest + 1
        safest = checks.safest(position, preferred, work, fewer_than=too_many_losses)
        guess = cheapest if safest is None else safest.guess

        with checks.within(work):
            self._search.deepen_fully(position, guess, self._depth)
        repair_work = 2 * work  # `work` is for one check, and repairing may take several
        cost = checks.rescue(position, guess, self._depth, repair_work)
        if safest is not None and safest.losses is not None:
            # That count is proved, even if the plans weren't all repaired.
            cost = self._with_losses(cost, safest.losses)
        return guess, cost

    def _safest_first_for_unequal_odds(self, position: Position, costs: Costs) -> Costs:
        """Rank guesses again after checking their risk, for candidates of unequal weight.

        The search skips very unlikely candidates, so it may not notice that one is lost. If a safe
        guess is found, it is put first, even if it wasn't in `costs`. A proved ranking keeps its
        order.
        """
        costs = {guess: self._check_risk(position, guess, cost) for guess, cost in costs.items()}
        if self.proved:
            return costs
        # Of several safe guesses, the best ranked one in the player's vocabulary is preferred.
        preferred = [guess for guess in best_first(costs) if self.table.in_vocabulary[guess]]
        if not preferred:
            preferred = [leader_of(costs)]
        safest = self._checks.safest(position, preferred)
        if safest is None:  # no guess was shown to be safe
            return best_first(costs)

        guess, losses = safest
        if guess not in costs:
            costs[guess] = self._search.cost_of(position, guess)
        if losses is not None:  # it is None if only the likely candidates could be checked
            costs[guess] = self._with_losses(costs[guess], losses)
        return best_first(costs, leader=guess)

    def _check_risk(self, position: Position, guess: int, cost: GuessCost) -> GuessCost:
        """Return a guess's cost, with its losses corrected by an exact check of its safety.

        A guess that is proved safe loses nothing. One that is proved unsafe loses at least the
        least likely candidate. If the check takes too much work, the cost is unchanged.
        """
        is_safe = self._checks.is_safe(position, guess)
        if is_safe is None:  # the check ran out of work
            return cost
        if is_safe:
            return self._with_losses(cost, 0)
        # `lost` is the total weight of the candidates that are lost, and not a count of them.
        least_likely_candidate = position.group[-1]  # they are sorted with the likeliest first
        least_weight = float(self.table.weights[least_likely_candidate])
        return self._with_losses(cost, max(cost.lost, least_weight))

    def _with_losses(self, cost: GuessCost, lost: float) -> GuessCost:
        """Return a copy of a cost in which the total weight of lost rounds is `lost`."""
        return GuessCost.of(cost.guesses, lost, cost.weight, self.table)

    # Whole games

    def first_guess(
        self, position: Position, opener: int | None, progress: Callable[[float], None]
    ) -> int:
        """Choose the first guess for playing against every candidate, and plan the later guesses.

        If `opener` is given, it is the first guess. Otherwise the best one found is. `next_guess`
        follows the plans. `progress` is called with the fraction done.
        """
        if self._strategy is not Strategy.SEARCH:
            # The other strategies choose one guess at a time, so there is nothing to plan.
            return self._most_promising_guess(position) if opener is None else opener
        if opener is None:
            # Ranking the guesses also plans the play after them.
            for standings in self.rank(position):
                progress(standings.progress)
            opener = leader_of(standings.costs)  # from the last standings, which are final
        elif self._can_prove:
            self._plan_after(position, opener, progress)
        if self._can_prove and self.table.equal_odds and not self.proved:
            # Unproved plans may lose games that other play would win, so they are repaired.
            self._checks.rescue(position, opener, self._depth, _FULL_RESCUE_WORK)
        return opener

    def _plan_after(
        self, position: Position, opener: int, progress: Callable[[float], None]
    ) -> None:
        """Search the play after a given first guess, and store the plans that are found.

        That play is also proved, if the effort is exact or the position is small. `progress` is
        called with the fraction done.
        """
        if self._effort is Effort.EXACT:
            # Greedy play is all that a proof needs to start from, so the proof is all the progress.
            greedy_only = self._stages[:1]
            for standings in race(self._search, position, [opener], greedy_only):
                greedy_costs = standings.costs
                progress(0)
            for fraction_done in self._prove(position, greedy_costs, opener):
                progress(fraction_done)
            return

        if self._is_large_opening(position):
            return  # `next_guess` searches each position when a game reaches it

        # The greedy stage is skipped, since it serves only to choose among several guesses.
        deeper_stages = self._stages[1:]
        for standings in race(self._search, position, [opener], deeper_stages):
            progress(standings.progress)
        if len(position.group) <= self._most_candidates_to_prove:
            for _fraction_done in self._prove(position, standings.costs, opener):
                progress(1)  # the search has already reported that it is complete

    def next_guess(self, position: Position) -> int:
        """Return the guess to play in a later position of a game that began with `first_guess`.

        It is the proved guess if there is a proof, and otherwise the search's. For candidates of
        unequal weight, a safer guess replaces the search's if one is found.
        """
        if self._strategy is not Strategy.SEARCH:
            return self._most_promising_guess(position)
        if self.proved:
            return self._checks.prover.best_guess(position)
        planned = self._search.best_guess(position, self._depth)
        # For equally likely candidates, `first_guess` has already repaired the losing plans.
        if self.table.equal_odds:
            return planned
        if len(position.group) <= 2:  # nothing is safer than guessing one and then the other
            return planned
        alternatives = self._guesses_to_race(position, ENTRANTS)
        preferred = [planned, *(guess for guess in alternatives if guess != planned)]
        safest = self._checks.safest(position, preferred)
        return planned if safest is None else safest.guess

    def unavoidable_losses(
        self, position: Position, opener: int | None, *, allows_every_word: bool
    ) -> int:
        """Return a lower bound on the games that any play must lose. Call `first_guess` first.

        With an `opener`, only play that starts with it counts. The result is 0 unless the
        candidates are equally likely. `allows_every_word` says that the vocabulary leaves out no
        rare word.
        """
        if not (self._can_prove and self.table.equal_odds):
            return 0
        # A proof covers only the vocabulary, so a rare word outside it might lose fewer games.
        is_proved_for_every_word = self.proved and allows_every_word
        if not is_proved_for_every_word:
            return self._checks.losses_proved_so_far(position, opener)
        prover = self._checks.prover
        cost = prover.cost(position) if opener is None else prover.cost_after(position, opener)
        # Each loss adds `loss_cost`, and all the guesses together add less than one such penalty.
        return cost // prover.loss_cost

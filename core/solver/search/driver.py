"""The guesses for one table: raced by the search, made safe, and proved where that is in reach."""

from collections.abc import Callable, Iterator, Sequence
from math import inf
from operator import itemgetter

from core.advice import Effort, Strategy
from core.solver.meter import WorkMeter
from core.solver.search.branch_and_bound import GuessCost, Search
from core.solver.search.proof_checks import ProofChecks
from core.solver.search.race import ENTRANTS, GLANCE, Leaders, heats_for, race
from core.solver.tables.reply_table import Position, ReplyTable
from core.solver.tables.strategies import favourites

_Path = tuple[str, ...]
_Outlooks = dict[int, GuessCost]

_WITHIN_REACH = 100  # candidates, up to which a proof is tried for
_PROOF_WORK = {Effort.QUICK: 2e8, Effort.NORMAL: 4e8, Effort.MAX: 4e9, Effort.EXACT: inf}
_ASIDE = 2e8  # work, for the figures of a guess that may not be the one advised
_RESCUE_WORK = 4e11  # for all the games that follow an opener
_RACE_SHARE = 0.2  # of the progress, when a proof follows


class SearchDriver:
    def __init__(
        self,
        table: ReplyTable,
        meter: WorkMeter,
        strategy: Strategy,
        effort: Effort,
        *,
        thorough: bool,
    ) -> None:
        """Unless it is `thorough`, it tries for a proof only where that is as quick as not."""
        self.table, self._strategy, self._effort = table, strategy, effort
        self._search = Search(table, meter)
        self._certainty = ProofChecks(self._search, effort)
        self._can_be_sure = strategy is Strategy.SEARCH and not table.sampled
        self._reach = _WITHIN_REACH if thorough else min(_WITHIN_REACH, 2 * len(table.codes))
        self._heats = heats_for(effort, table)
        self._depth = self._heats[1].depth
        if table.even:  # a proof of safety saves their lost rounds sooner than a wider search
            self._depth = self._depth._replace(rescue=0)
        self.proved = False

    def rank(
        self, position: Position, seeded: Sequence[int] = (), *, glance: bool = False
    ) -> Iterator[Leaders]:
        """Better and better rankings, which have the `seeded` guesses whatever they are worth."""
        entrants, heats = (
            self._entrants(position, ENTRANTS),
            GLANCE if glance else self._heats,
        )
        if self._strategy is not Strategy.SEARCH:
            # The strategy sets the order; playing out only tells how many guesses to expect.
            order = list(dict.fromkeys([*entrants, *seeded]))
            for progress, outlooks in race(self._search, position, entrants, heats[:1], seeded):
                yield Leaders(progress, {g: outlooks[g] for g in order if g in outlooks})
            return
        small = self._can_be_sure and len(position.group) <= self._reach
        exact = self._can_be_sure and self._effort is Effort.EXACT
        if small and not exact:  # a proof is often quicker than the later heats
            *_, (_, outlooks) = race(self._search, position, entrants, heats[:1], seeded)
            list(self._prove(position, None, outlooks))
        if not self.proved:
            share = _RACE_SHARE if exact else 1
            for progress, outlooks in race(self._search, position, entrants, heats, seeded):
                if progress < 1:
                    yield Leaders(progress * share, outlooks)
            for progress in self._prove(position, None, outlooks) if exact else ():
                yield Leaders(share + progress * (1 - share), outlooks)
        if self.proved:
            outlooks = self._proved_first(position, outlooks, seeded)
        if self._can_be_sure:
            safe_first = self._rescued_first if self.table.even else self._safe_first
            outlooks = safe_first(position, outlooks)
        yield Leaders(1, outlooks)

    def open(
        self, position: Position, opener: int | None, progress: Callable[[float], None]
    ) -> int:
        """The first guess of a game. A search also leaves the plans that follow it."""
        if opener is None and self._strategy is Strategy.SEARCH:
            for standing in self.rank(position):
                progress(standing.progress)
            return self._rescued(position, next(iter(standing.outlooks)))
        if opener is None:
            return self._entrants(position, 1)[0]
        if self._can_be_sure:
            exact = self._effort is Effort.EXACT
            share = 0 if exact else 1
            # With no rivals to thin out, the first heat has no use. A proof needs no other.
            heats = self._heats[:1] if exact else self._heats[1:]
            for standing in race(self._search, position, [opener], heats):
                progress(standing.progress * share)
            if exact or len(position.group) <= self._reach:
                for done in self._prove(position, opener, standing.outlooks):
                    progress(share + done * (1 - share))
        return self._rescued(position, opener)

    def _rescued(self, position: Position, guess: int) -> int:
        if self._can_be_sure and self.table.even and not self.proved:
            self._certainty.rescue(position, guess, self._depth, _RESCUE_WORK)
        return guess

    def unavoidable(self, position: Position, opener: int | None, *, every_word: bool) -> int:
        """How many equal candidates any play must lose, as far as is known after `open`.

        A proof says so only if the vocabulary let it try `every_word`.
        """
        if not (self._can_be_sure and self.table.even):
            return 0
        prover = self._certainty.prover
        if not (self.proved and every_word):
            return self._certainty.unavoidable(position, opener)
        cost = prover.cost(position) if opener is None else prover.cost_after(position, opener)
        return cost // prover.loss

    def follow(
        self, position: Position, guess: int, targets: set[int], path: _Path
    ) -> Iterator[tuple[int, _Path]]:
        """The game against each of the targets."""
        table = self.table
        path = (*path, table.words[guess])
        if guess in targets and guess in position.group:
            yield guess, path
        for reply, group in table.split(position.group, guess).items():
            if targets.isdisjoint(group):
                continue
            if len(group) == 1:
                yield group[0], (*path, table.words[group[0]])
                continue
            after = table.after(position, guess, reply, group)
            after = after if after.tries > 0 else after._replace(tries=len(group))
            yield from self.follow(after, self._next_guess(after), targets, path)

    def _next_guess(self, position: Position) -> int:
        if self._strategy is not Strategy.SEARCH:
            return self._entrants(position, 1)[0]
        if self.proved:
            return self._certainty.prover.best(position)
        guess = self._search.choice(position, self._depth)
        if self.table.even or len(position.group) <= 2:  # equal candidates' plans are rescued
            return guess
        guesses = list(dict.fromkeys([guess, *self._entrants(position, ENTRANTS)]))
        found, _ = self._certainty.safest(position, guesses)
        return guess if found is None else found

    def _entrants(self, position: Position, count: int) -> list[int]:
        if self._strategy is not Strategy.SEARCH:
            return favourites(self._strategy, self.table, position, count, self._search.meter)
        if position.tries <= 1 or len(position.group) <= 2:
            allowed = [row for row in position.group if self.table.allowed[row]]
            return allowed[:count] or [position.group[0]]
        return self._search.options(position, count).guesses[:count]

    def _prove(
        self, position: Position, opener: int | None, outlooks: _Outlooks
    ) -> Iterator[float]:
        self._search.adopt(position, *next(iter(outlooks.items())))
        work = _PROOF_WORK[self._effort]
        for progress in self._certainty.prove(
            position, opener, work if self.table.even else work / 2
        ):
            if progress < 1:
                yield progress
            else:
                self.proved = True

    def _proved_first(
        self, position: Position, outlooks: _Outlooks, seeded: Sequence[int]
    ) -> _Outlooks:
        """The best guess and the seeded ones get their exact figures."""
        best, work = self._certainty.prover.best(position), _PROOF_WORK[self._effort]
        if len(position.group) <= 2 or position.tries <= 1:  # the likeliest, unless it is offensive
            weights = self.table.weights
            self.proved = bool(weights[next(iter(outlooks))] == weights[best])
            best = next(iter(outlooks))
        exact = {
            g: self._certainty.outlook(position, g, inf if g == best else work)
            for g in (best, *seeded)
        }
        outlooks = outlooks | {guess: outlook for guess, outlook in exact.items() if outlook}
        return dict(sorted(outlooks.items(), key=lambda item: (item[0] != best, item[1])))

    def _rescued_first(self, position: Position, outlooks: _Outlooks) -> _Outlooks:
        """The search may miss a safe way on from a guess, or the only safe guess."""
        leader, outlooks, certainty = next(iter(outlooks)), dict(outlooks), self._certainty
        for guess, outlook in outlooks.items():
            if outlook.lost:  # a proof's figure may be better than the plans'
                outlooks[guess] = min(
                    outlook, certainty.rescue(position, guess, self._depth, _ASIDE)
                )
        if self.proved or position.tries <= 1:
            return dict(sorted(outlooks.items(), key=lambda item: (item[0] != leader, item[1])))
        ranked = sorted(outlooks, key=lambda guess: outlooks[guess].promise)
        if outlooks[ranked[0]].lost:
            leader = min(outlooks, key=outlooks.__getitem__)
            usual = [guess for guess in ranked if self.table.usual[guess]]
            work, lost = certainty.allowance(position, leader), round(outlooks[leader].lost)
            found, fewest = certainty.safest(position, usual, work, lost + 1)
            guess = leader if found is None else found
            with certainty.within(work):
                list(self._search.deepen(position, guess, self._depth))
            outlooks[guess] = certainty.rescue(position, guess, self._depth, 2 * work)
            if fewest is not None:  # that is proved, even if its plans weren't all mended
                outlooks[guess] = self._losing(outlooks[guess], fewest)
        return dict(sorted(outlooks.items(), key=itemgetter(1)))

    def _safe_first(self, position: Position, outlooks: _Outlooks) -> _Outlooks:
        """Among unequal candidates, the search may also overlook an unlikely word's loss."""
        outlooks = {g: self._checked(position, g, outlook) for g, outlook in outlooks.items()}
        if self.proved:
            return outlooks
        ranked = [g for g in sorted(outlooks, key=outlooks.__getitem__) if self.table.usual[g]]
        guesses = ranked or [next(iter(outlooks))]
        found, lost = self._certainty.safest(position, guesses)
        if found is not None:
            outlook = outlooks.get(found) or self._search.outlook(position, found)
            outlooks[found] = outlook if lost is None else self._losing(outlook, lost)
        return dict(sorted(outlooks.items(), key=lambda item: (item[0] != found, item[1])))

    def _checked(self, position: Position, guess: int, outlook: GuessCost) -> GuessCost:
        safe = self._certainty.is_safe(position, guess)
        least = float(self.table.weights[position.group[-1]])
        return (
            outlook
            if safe is None
            else self._losing(outlook, 0 if safe else max(outlook.lost, least))
        )

    def _losing(self, outlook: GuessCost, lost: float) -> GuessCost:
        return GuessCost.of(outlook.guesses, lost, outlook.weight, self.table)

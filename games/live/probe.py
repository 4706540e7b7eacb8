"""What random play shows of a game: its usual mistakes, who sees what, and how large it is."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from random import Random

from games.compiler.facts import PAYING
from games.compiler.rulebook import Rulebook
from games.compiler.sightlines import Sightlines, different_moves
from games.compiler.views import Views
from games.live.layer import LONGEST_GAME
from games.live.position import LivePosition, in_words
from model.numbers import Q

BRANCHES = 30_000  # that are looked at, in about half a second
WIDTH = 12  # states that stand for all those of their depth and number of branches
HUGE = 1e9  # states


class Probe:
    def __init__(self, book: Rulebook) -> None:
        self.book, self.random, self._views = book, Random(0), Views()
        self.sightlines = Sightlines(book.names)
        self.turns: dict[tuple[int, int], LivePosition] = {}  # by player and view
        self.payoffs: set[Q] | None = set()  # None if some are paid on the way
        self.steps = self.branches = self.games_ended = 0
        self.is_tree = True  # as long as no state has been reached from two others
        self._met = Counter[Hashable]()
        self._first_met: dict[Hashable, tuple[int, Hashable]] = {}  # at which depth, and from where
        with book.guarded():
            self.origin = LivePosition(book, book.ask("start"))
            while self.branches < BRANCHES:
                self.play()
            self.states = self.size_as_a_tree() if self.is_tree else self.size_by_repeats()

    @property
    def work(self) -> float:
        """About how many branches a list of all states would hold."""
        return self.states * (1 if self.is_tree else self.branches / self.steps)

    def play(self) -> None:
        position = self.origin
        for depth in range(LONGEST_GAME):
            children = position.children()
            self.look_at(position, children, depth)
            if not children:
                self.games_ended += 1
                return
            position = self.random.choice(children)

    def look_at(self, position: LivePosition, children: Sequence[LivePosition], depth: int) -> None:
        self.steps, self.branches = self.steps + 1, self.branches + 1 + len(children)
        for child in children:
            self._met[child.state] += 1
            _, parent = self._first_met.setdefault(child.state, (depth, position.state))
            self.is_tree = self.is_tree and (parent == position.state or not child.ways)
        number, actor = self._views.number, position.actor
        for player in self.book.players:
            self.sightlines.note(player, actor, [number(each.view(player)) for each in children])
        if actor == PAYING and self.payoffs is not None:
            self.payoffs = None if children else self.payoffs.union(position.happening[3])
        if actor >= 0:
            first = self.turns.setdefault((actor, number(position.view(actor))), position)
            self.sightlines.note_view(actor, seen := in_words(position.view(actor)))
            if first.moves != position.moves:
                self.book.asking = ()
                raise different_moves(
                    (first.state, position.state),
                    (first.moves, position.moves),
                    self.book.names[actor],
                    seen,
                )

    def size_as_a_tree(self) -> float:
        """Chen's stratified sampling: go down level by level, with a few states of each kind."""
        level, states = [(self.origin.state, 1.0)], 0.0  # each with how many it stands for
        for _ in range(LONGEST_GAME):
            if not level or states > HUGE:
                break
            kinds: dict[int, list[tuple[Sequence[Hashable], float]]] = defaultdict(list)
            for state, count in level:
                onward = self.book.step(state)[1]
                kinds[len(onward)].append((onward, count))
            states, level = states + sum(count for _, count in level), []
            for ways, alike in kinds.items():
                onwards, counts = zip(*alike)
                if len(alike) > WIDTH:
                    onwards = (*self.random.choices(onwards, counts, k=WIDTH),)
                    counts = (sum(counts) / WIDTH,) * WIDTH
                some = min(ways, WIDTH)
                for onward, count in zip(onwards, counts):
                    level += [(x, count * ways / some) for x in self.random.sample(onward, some)]
        return states

    def size_by_repeats(self) -> float:
        """Chao's estimate, at each depth, from how many states were met just once and just twice.

        Where some states are much rarer than others, as usual, it is too low.
        """
        times: dict[int, Counter[int]] = defaultdict(Counter)
        for state, count in self._met.items():
            times[self._first_met[state][0]][count] += 1
        return sum(n.total() + n[1] * (n[1] - 1) / (2 * n[2] + 2) for n in times.values())

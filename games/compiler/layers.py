"""From a game's states to its layers.

A layer starts at each *public* state: one that every player can recognise, because it is the only
way into what they now see. The start of a new deal is public; the state after the deal is not,
since several deals look alike to me. A layer's tree runs from its public state to the next ones.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, compress
from operator import add
from typing import Any

from games.compiler.facts import CHANCE, PAYING
from games.compiler.sightlines import Sightlines, different_moves, shown
from games.compiler.states import StateSpace
from games.listed import endless_payments
from games.loops import components
from model.errors import Illegal
from model.layer import Outcome, Payoffs
from model.limits import LEAVES
from model.progress import track
from model.tree import Fork, InformationSet, Node, Seen, Sights, Tree
from model.words import plain, quote

Memory = tuple[Any, ...]  # all that a player has seen and done in a layer, as a linked list


class Unfolding:
    """Finds the public states, and grows the tree of the layer that starts at each."""

    def __init__(self, states: StateSpace) -> None:
        self.states, self.facts = states, states.facts
        self.leaves = 0
        self.outcome = cache(Outcome)
        self.decisions: dict[tuple[int, int], tuple[int, int, Memory]] = {}  # by player and view
        order, loops = states.graph.last_to_first, states.graph.loops
        actors = self.facts.actors
        if loops:
            payments = {state for state in order if actors[state] == PAYING}
            self.refuse_loop(payments, endless_payments)
        public = self.public_states()
        if loops:
            self.refuse_loop({state for state in order if state not in public}, secret_loop)
            public -= self.mere_rolls(public)
        turns = (state for state in order if actors[state] >= 0)
        self.is_open = loops and public.issuperset(turns)
        self.labels = self.labelled([state for state in order if state in public])

    def refuse_loop(self, among: set[int], error: Callable[[str], Illegal]) -> None:
        def onward(state: int) -> list[int]:
            return [later for later in self.facts.onward(state) if later in among]

        for first, *others in components(sorted(among), onward):
            if others or first in onward(first):
                raise error(shown(self.states.graph.state(first)))

    def mere_rolls(self, public: set[int]) -> set[int]:
        """The chance states that need no layer: they have just one way in, and hide nothing."""
        facts, actors = self.facts, self.facts.actors
        ways_in = bytearray(len(actors))
        # The start counts as having two ways in, so that it keeps its layer.
        is_tidy = not self.states.graph.number.equals  # or the links of merged states remain
        links = facts.links if is_tidy else chain.from_iterable(map(facts.onward, facts))
        for state in chain([0, 0], links):
            ways_in[state] = 2 if ways_in[state] else 1
        known = public.union(facts.states_of(PAYING))
        return {
            state
            for state in facts.states_of(CHANCE)
            if ways_in[state] == 1 and state in public and known.issuperset(facts.onward(state))
        }

    def beyond_payments(self, state: int) -> int:
        while self.facts.actors[state] == PAYING and (onward := self.facts.onward(state)):
            state = onward[0]
        return state

    def all_see_all(self) -> bool:
        """Whether no two states look alike to anyone, apart from payments."""
        counts = [actor >= CHANCE for actor in self.facts.actors]
        views = (compress(self.facts.seen_by(player), counts) for player in self.states.players)
        return all(len(set(each)) == sum(counts) for each in views)

    def public_states(self) -> set[int]:
        facts, actors, first = self.facts, self.facts.actors, self.beyond_payments(0)
        if self.states.graph.loops and self.all_see_all():
            return {0, *(state for state in facts if actors[state] != PAYING)}
        # By player and view: the state in which that view begins, or None if there are several
        ways_in: list[dict[int, int | None]] = [{view: first} for view in facts[first].views]
        seen = [(ways, facts.seen_by(player)) for player, ways in enumerate(ways_in)]
        for before in (state for state in facts if actors[state] != PAYING):
            for state in map(self.beyond_payments, facts.onward(before)):
                for ways, views in seen if actors[state] != PAYING else ():
                    view = views[state]
                    if view != views[before] and ways.setdefault(view, state) != state:
                        ways[view] = None
        only_ways = [{state for state in ways.values() if state is not None} for ways in ways_in]
        public = set.intersection(*only_ways)
        return (public if self.states.graph.loops else public - {first}) | {0}

    def labelled(self, public: Sequence[int]) -> dict[int, str]:
        """A layer is called by what the first player sees there."""
        words, views = self.states.views, self.facts.seen_by(0)
        labels = {state: "/".join(words[views[state]]) for state in public}
        labels[0] = "start"
        if "" in labels.values() or len(set(map(plain, labels.values()))) < len(labels):
            return {
                state: f"{at}/{labels[state]}" if state else "start"
                for at, state in enumerate(labels)
            }
        return labels

    def trees(self) -> list[Tree]:
        return list(map(self.tree, track(self.labels, "Building", len(self.labels))))

    def tree(self, root: int) -> Tree:
        top: list[Node] = []
        sets: list[InformationSet] = []
        blank: list[Memory] = [(root, None)] * len(self.states.players)
        waiting: list[tuple[int, Payoffs, list[Memory], list[Node]]] = [(root, (), blank, top)]
        is_new = True  # play may come back to the root, and that ends the layer
        while waiting:
            state, paid, memories, siblings = waiting.pop()
            is_first, is_new = is_new, False
            if not is_first and state in self.labels:
                siblings.append(self.leaf(self.labels[state], paid))
                continue
            actor, views, onward, moves, numbers = self.facts[state]
            if actor == PAYING:
                paid = tuple(map(add, paid, numbers)) if paid else tuple(numbers)
                if onward:
                    waiting.append((onward[0], paid, memories, siblings))
                else:
                    siblings.append(self.leaf(None, paid))
            else:
                memories = [
                    old if old[1] == new else (old, new) for old, new in zip(memories, views)
                ]
                sights = Sightings(self, state)
                if actor == CHANCE:
                    fork = Fork(None, self.deals(sights), [], numbers, sights)
                else:
                    fork = Fork(self.slot(state, memories[actor], sets), moves, [], (), sights)
                siblings.append(fork)
                for at in reversed(range(len(onward))):
                    after = memories.copy()
                    if actor != CHANCE:
                        after[actor] = memories[actor], views[actor], at
                    waiting.append((onward[at], paid, after, fork.nodes))
        return Tree(self.labels[root], top[0], sets)

    def lone_tree(self, root: int) -> Tree:
        """One layer's tree, without checking its decisions against those of the other layers."""
        self.leaves, self.decisions = 0, {}
        return self.tree(root)

    def leaf(self, label: str | None, paid: Payoffs) -> Outcome:
        self.leaves += 1
        if self.leaves > LEAVES.most:
            raise LEAVES.refusal("listing a game")
        return self.outcome(label, (), paid if label is None or any(paid) else ())

    def slot(self, state: int, memory: Memory, sets: list[InformationSet]) -> int:
        player, _, moves, _ = self.facts.kind(state)
        view = self.facts.views_at(state)[player]
        seen, key = self.states.views[view], (player, view)
        if key not in self.decisions:
            self.decisions[key] = len(sets), state, memory
            sets.append(InformationSet(player, seen, moves))
        slot, first, known = self.decisions[key]
        if moves == self.facts.kind(first).moves and memory == known:
            return slot
        name, graph = self.states.names[player], self.states.graph
        if moves != self.facts.kind(first).moves:
            raise different_moves(
                [*map(graph.state, (first, state))],
                (self.facts.kind(first).moves, moves),
                name,
                seen,
            )
        one, other = (shown(graph.state(each)) for each in (first, state))
        both = f"{one} and {other} look alike to {name}"
        both = both if first != state else f"{one} is reached in two ways that look alike to {name}"
        raise Illegal(
            f"{both}, who saw or did other things before; view() gives only "
            f"({', '.join(seen)[:200]}), so make it remember those"
        )

    def deals(self, sights: Sequence[Sights]) -> list[str]:
        """A name for each branch of a deal, from what it shows the players."""

        def name(seen: Sights) -> str:
            if len(set(seen)) == 1:
                return " ".join(seen[0])
            pairs = zip(self.states.names, seen)
            return ", ".join(f"{player} {' '.join(words)}" for player, words in pairs if words)

        names = list(map(name, sights))
        if all(names) and len(set(names)) == len(names):
            return names
        return [f"{name} (deal {at})".strip() for at, name in enumerate(names, 1)]

    def who_sees_what(self) -> Iterator[str]:
        names = self.states.names
        if self.is_open:
            turns = (at for at in reversed(self.labels) if at and self.facts[at].actor >= 0)
            state = next(turns, 0)
            player = max(self.facts[state].actor, 0)
            words = self.states.views[self.facts[state].views[player]]
            address = " ".join(map(quote, (names[player], *words)))
            yield f"Everyone sees the state at every turn, as in '{address}'."
            return
        facts, sightlines = self.facts, Sightlines(names)
        onwards = zip(facts, map(facts.onward, facts))
        forks = [(facts.actors[state], onward) for state, onward in onwards if len(onward) > 1]
        for player in self.states.players:
            view_at = facts.seen_by(player).__getitem__
            for actor, onward in forks:
                sightlines.note(player, actor, [*map(view_at, onward)])
        for player, view in self.decisions:
            sightlines.note_view(player, self.states.views[view])
        yield from sightlines.sentences()


class Sightings(Sequence[Sights]):
    """What each branch from a state shows. Few are ever asked for, so they are worked out then."""

    __slots__ = "state", "unfolding"

    def __init__(self, unfolding: Unfolding, state: int) -> None:
        self.unfolding, self.state = unfolding, state

    def __len__(self) -> int:
        return self.unfolding.facts.kind(self.state).ways

    def target(self, branch: int) -> int:
        """The state whose views a branch shows."""
        state = self.unfolding.facts.onward(self.state)[branch]
        beyond = self.unfolding.beyond_payments(state)
        return state if beyond in self.unfolding.labels else beyond

    def __getitem__(self, branch: Any) -> Any:
        facts, views = self.unfolding.facts, self.unfolding.states.views
        state = self.target(branch)
        if self.unfolding.is_open:  # show the move or the whole new view, not just what changed
            actor, _, moves, _ = facts.kind(self.state)
            return tuple(
                (moves[branch] if actor >= 0 else " ".join(views[view]),)
                for view in facts.views_at(state)
            )
        pairs = zip(facts.views_at(self.state), facts.views_at(state))
        return tuple(news(views[before], views[after]) for before, after in pairs)


def news(before: Seen, after: Seen) -> Seen:
    """The words of a view that are new or changed: (K, check) after (K,) gives (check,)."""
    return tuple(word for at, word in enumerate(after) if before[at : at + 1] != (word,))


def secret_loop(state: str) -> Illegal:
    return Illegal(
        f"play can return to {state} before everyone knows the state, so secrets would have to be "
        "remembered round a loop; let view() show all in each round, or count the rounds"
    )

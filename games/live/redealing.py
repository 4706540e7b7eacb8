"""New positions that fit a player's memory, made by changing what was hidden in old ones.

Dealing afresh until everything fits is hopeless once a hand has five cards. So we take a game that
nearly fits, write down each step by what it showed to anyone, swap two things among the hidden
steps, and play that script again. If Ben has just played a king that our sample never gave him, one
of his other cards is swapped for the king, wherever that was.

What comes out fits, but is not drawn with exactly the right chances.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from games.live.position import LivePosition, Memory, look_alike

# In branches that the rules have to write out, of which there are about 200,000 a second
MENDING_WORK, VARYING_WORK = 600_000, 15_000
PATIENCE = 60  # changes that bring no progress, before another position is started from
AIMED = 0.7  # the share of changes that go after the clue that has failed
LONGEST_DETOUR = 300  # steps beyond the script


class Clue(NamedTuple):
    """One thing that a player has noticed."""

    fits: Callable[[LivePosition], bool]
    things: Sequence[str] = ()  # that came to light, such as the card that was played
    move: str | None = None  # that the player then made
    is_doubtful: bool = False  # whether it may well be a slip of the finger, and gets less work

    def past(self, position: LivePosition) -> LivePosition:
        return position if self.move is None else position.child(position.moves.index(self.move))


class Scene(NamedTuple):
    """One step of a script."""

    position: LivePosition  # that it led to
    matched: int  # how many clues were matched before that position
    things: Counter[str]  # the move; or what a deal showed to anyone
    is_hidden: bool  # whether it could have gone another way without the player noticing


class Take(NamedTuple):
    """A script, as far as it could be played."""

    scenes: list[Scene]  # the first is the origin
    matched: int


def is_noticed(position: LivePosition, memory: Memory) -> bool:
    """Whether the player sees something new here, or must move, or the game is over."""
    if not look_alike(position.view(memory.player), memory.view):
        return True
    return position.actor == memory.player or not position.ways


class Redealer:
    def __init__(self, memory: Memory, clues: Sequence[Clue], random: Random) -> None:
        """There is a clue for each link of the memory, and one more for what came next."""
        self.memories, self.clues, self.random = memory.way_here(), clues, random
        self.player, self.work = memory.player, 0

    def mended(self, nearest: Sequence[LivePosition]) -> LivePosition | None:
        """A position that fits every clue, by hill climbing on how many are matched."""
        while self.work < (VARYING_WORK if self.clues[-1].is_doubtful else MENDING_WORK):
            best, idle = self.take_to(self.random.choice(nearest)), 0
            while best.matched < len(self.clues) and idle < PATIENCE:
                take = self.changed(best)
                idle = 0 if take.matched > best.matched else idle + 1
                best = take if take.matched >= best.matched else best
            if best.matched == len(self.clues):
                return best.scenes[-1].position
        return None

    def variations(self, fitting: Sequence[LivePosition], most: int) -> Iterator[LivePosition]:
        """More positions that fit, by a random walk from each of these."""
        takes, self.work = dict[int, Take](), 0
        while most and self.work < VARYING_WORK:
            if (at := self.random.randrange(len(fitting))) not in takes:
                takes[at] = self.take_to(fitting[at])
            if (take := self.changed(takes[at])).matched == len(self.clues):
                takes[at], most = take, most - 1
                yield take.scenes[-1].position

    def take_to(self, position: LivePosition) -> Take:
        origin, *way = position.way_here()
        script = [self.scene(each, 0) for each in way]
        return self.played([Scene(origin, 0, Counter(), False)], script, unchanged=True)

    def scene(self, position: LivePosition, matched: int) -> Scene:
        parent, player = position.parent, self.player
        assert parent
        if parent.actor >= 0:
            things = Counter([parent.moves[position.branch]])
        else:
            things = position.gained(position.book.players)
        is_hidden = parent.actor != player and parent.ways > 1
        if is_hidden and not look_alike(position.view(player), parent.view(player)):
            is_hidden = parent.actor < 0 and things != self.shown_to_all(position)
        return Scene(position, matched, things, is_hidden)

    def shown_to_all(self, position: LivePosition) -> Counter[str]:
        """What a deal would have shown in all, if nobody saw anything but what the player did."""
        mine = position.gained([self.player])
        views = (position.gained([player]) for player in position.book.players)
        return sum((theirs & mine for theirs in views), Counter())

    def changed(self, take: Take) -> Take:
        """The script with one hidden step changed, and another to make up for it."""
        self.work += 10
        script, random = list(take.scenes), self.random
        if not (hidden := [at for at, scene in enumerate(script) if scene.is_hidden]):
            return self.played(script[:1], script[1:])
        clue = self.clues[take.matched] if take.matched < len(self.clues) else None
        aimed = self.seen_by_the_mover(take, hidden) if clue and random.random() < AIMED else []
        first = random.choice(aimed or hidden)
        parent, old = script[first].position.parent, script[first].things
        assert parent
        other = self.scene(parent.child(random.randrange(parent.ways)), 0)
        news = (clue.things if aimed and clue else ()) or sorted(other.things - old)
        if not (old and news) or parent.actor >= 0 or random.random() < 0.2:
            script[first] = other
            return self.played(script[:first], script[first:])
        out, new = random.choice(sorted(old)), random.choice(news)
        holders = [at for at in hidden if at != first and new in script[at].things]
        swaps = {first: (out, new)} | ({random.choice(holders): (new, out)} if holders else {})
        for at, (one, another) in swaps.items():
            things = script[at].things - Counter([one]) + Counter([another])
            script[at] = script[at]._replace(things=things)
        return self.played(script[: min(swaps)], script[min(swaps) :])

    def seen_by_the_mover(self, take: Take, hidden: Sequence[int]) -> list[int]:
        """The hidden steps that showed something to whoever could not do as the clue says."""
        last = take.scenes[-1].position
        if not last.parent or (mover := last.parent.actor) < 0:
            return []
        return [at for at in hidden if take.scenes[at].position.gained([mover])]

    def played(self, start: list[Scene], script: Sequence[Scene], unchanged: bool = False) -> Take:
        """Play on from some scenes, as near to the script as the rules and the clues allow."""
        scenes, (position, matched, _, _) = list(start), start[-1]
        for at in range(len(script) + LONGEST_DETOUR):
            move = None
            while move is None and is_noticed(position, self.memories[matched]):
                if not self.clues[matched].fits(position):
                    return Take(scenes, matched)
                move, matched = self.clues[matched].move, matched + 1
                if matched == len(self.clues):
                    return Take(scenes, matched)
            self.work += 1 if unchanged else position.ways
            if at < len(script) and unchanged and move in (None, *script[at].things):
                scene = script[at]._replace(matched=matched)
            elif move is not None:
                scene = self.scene(position.child(position.moves.index(move)), matched)
            else:
                scene = self.next_scene(position, matched, script[at] if at < len(script) else None)
            unchanged = unchanged and at < len(script) and scene.position is script[at].position
            scenes.append(scene)
            position = scene.position
        return Take(scenes, matched)

    def next_scene(self, position: LivePosition, matched: int, wanted: Scene | None) -> Scene:
        """The branch that is most like the wanted one, among those that fit the next clue."""
        memory, clue = self.memories[matched], self.clues[matched]
        near = wanted.position.branch if wanted else self.random.randrange(position.ways)
        best, most = None, -1.0
        for branch in sorted(range(position.ways), key=lambda branch: abs(branch - near)):
            child = position.child(branch)
            if not (look_alike(child.view(self.player), memory.view) or clue.fits(child)):
                continue
            scene = self.scene(child, matched)
            if not (wanted and wanted.is_hidden) or scene.things == wanted.things:
                return scene
            if (shared := (scene.things & wanted.things).total() + self.random.random()) > most:
                best, most = scene, shared
        return best or self.scene(position.child(0), matched)

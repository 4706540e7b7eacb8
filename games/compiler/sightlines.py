"""Who sees what, in a sentence for each player. An author learns from it if a view leaks."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from games.compiler.facts import CHANCE
from model.errors import Illegal, listing
from model.tree import Seen
from model.words import quote

LONGEST_EXAMPLE = 4  # words


class Sightlines:
    def __init__(self, names: Sequence[str]) -> None:
        self.names, self.examples = names, [tuple[str, ...]() for _ in names]
        # By player and then by actor: whether none, part or all of a step is seen
        self.shares: list[dict[int, set[str]]] = [defaultdict(set) for _ in names]

    def note(self, player: int, actor: int, views: Sequence[Hashable]) -> None:
        """The player's views after each branch of a step."""
        if actor != player and len(views) > 1:
            share = {1: "none", len(views): "all"}.get(len(set(views)), "part")
            self.shares[player][actor].add(share)

    def note_view(self, player: int, seen: Seen) -> None:
        if len(self.examples[player]) < len(seen) <= LONGEST_EXAMPLE:
            self.examples[player] = seen

    @property
    def all_see_all(self) -> bool:
        return all(found == {"all"} for shares in self.shares for found in shares.values())

    def sentences(self) -> Iterator[str]:
        for name, shares, seen in zip(self.names, self.shares, self.examples):
            found = {actor: "part" if x[1:] else x[0] for actor, (*x,) in sorted(shares.items())}
            parts = [f"{found.pop(CHANCE)} of the deal"] if CHANCE in found else []
            whose = {f"{self.names[actor]}'s": share for actor, share in found.items()}
            if len(found) == len(self.names) - 1 > 2 and len(alike := {*found.values()}) == 1:
                whose = {"the others'": alike.pop()}
            for who, share in whose.items():
                parts.append(
                    f"{share} of {who} moves{'' if share == 'all' else ' as they are made'}"
                )
            example = f", as in '{' '.join(map(quote, (name, *seen)))}'" if seen else ""
            yield f"{name[0].upper()}{name[1:]} sees {listing(parts or ['all'], 'and')}{example}."


def different_moves(
    states: Sequence[object], moves: Sequence[Sequence[str]], name: str, seen: Seen
) -> Illegal:
    both = f"{shown(states[0])} and {shown(states[1])} look alike to {name}"
    if sorted(moves[0]) == sorted(moves[1]):
        return Illegal(f"{both}, but offer their moves in different orders; sort the moves")
    return Illegal(
        f"{both}, but offer different moves; view() gives ({', '.join(seen)[:200]}) for both, so "
        "make it tell them apart"
    )


def shown(state: object) -> str:
    return text if len(text := repr(state)) <= 120 else f"{text[:117]}..."

"""Learning how each friend plays, from their bids, their calls, and the hands that were shown."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from analysis.explain import Explanation, explain
from analysis.learning.observations import Observation
from analysis.liars_dice.cups import Floats, cups_of
from analysis.liars_dice.people import CREDIT, DOUBTING, LEAP, NAMING, PRIOR, SHAPE, TRAITS
from analysis.liars_dice.practical import BidReader
from analysis.liars_dice.reading import evidence, likelihood
from games.liars_dice.round import Hand
from games.liars_dice.table import UNKNOWN, DiceTable
from games.liars_dice.table_round import LIAR, Bids, TableRound
from model.errors import MiaError, listing
from model.layer import Decision, Mix, Place
from model.strategy import Strategy
from model.words import plain
from solvers.search.strategy import all_using

FORGETTING = 0.002  # for each round, the chance that a friend has changed their ways
SURE = 0.8  # the chance from which a habit is named
DOUBT = 0.9  # a round's evidence is taken to this power, as the model is only a model


class ToldRound(NamedTuple):
    """A round of the record."""

    round: TableRound
    names: Sequence[str]
    bids: Bids
    is_doubted: bool  # whether the next player said liar
    hands: dict[int, Hand]  # by player, as far as they are known


def told(game: DiceTable, observation: Observation) -> ToldRound | None:
    """What was seen is one's hand, the bids, perhaps a call, and then hands from the opener on.

    None if that makes no sense.
    """
    round, (own, *said) = game.layer(observation.layer), observation.seen or [UNKNOWN]
    end = next((at for at, word in enumerate(said) if word in (LIAR, "calza")), len(said))
    shown = {observation.seat: own} | {
        p: x for p, x in zip(round.circle, said[end + 1 :]) if x != UNKNOWN
    }
    bids: Bids = ()
    try:
        for word in said[:end]:
            bids += (None if word == UNKNOWN else game.read_bid(round, bids, word),)
        hands = {p: game.read_hand(x, round.key.dice[p]) for p, x in shown.items() if x != UNKNOWN}
    except (MiaError, IndexError):
        return None
    if len(observation.players) != len(round.key.dice):
        return None
    is_doubted = said[end : end + 1] == [LIAR] and bool(bids and bids[-1])
    return ToldRound(round, observation.players, bids, is_doubted, hands)


def fit(each: ToldRound, player: int) -> Floats:
    """By bearing, the chance of all that a player did in a round."""
    round, _, bids, is_doubted, hands = each
    by_hand = evidence(round, bids, player)
    if is_doubted and round.mover(len(bids)) == player:
        by_hand = by_hand * likelihood(round, bids, None)
    if player in hands:
        return by_hand[..., round.hands(player).index(hands[player])]
    found: Floats = by_hand @ cups_of(round.ladder).hands(round.key.dice[player])[1]
    return found


class Quirk(NamedTuple):
    """A set of kinds of one trait, in words."""

    trait: int
    has: Callable[[Any], object]  # says whether a kind is in the set
    does: str
    answer: str  # how to beat it


QUIRKS = [
    Quirk(
        DOUBTING,
        lambda x: not x.weighs and x.line < 0.5,
        "calls early",
        "Make only safe bids to them, and let them call.",
    ),
    Quirk(
        DOUBTING,
        lambda x: x.line >= 0.9,
        "hardly ever calls",
        "Hand them high bids: they will raise, and be called by the next.",
    ),
    Quirk(
        DOUBTING,
        lambda x: x.weighs,
        "calls when no raise is safer",
        "Jump to a bid that leaves them no safe raise.",
    ),
    Quirk(
        NAMING,
        lambda x: x.bluffs > 0.5,
        "often names a face that they lack",
        "Go by your own dice, and call them sooner.",
    ),
    Quirk(
        NAMING,
        lambda x: x.bluffs < 0.1,
        "names the faces that they hold",
        "Count on an extra die for the face that they name.",
    ),
    Quirk(LEAP, lambda leap: leap < 1, "bids as high as they dare", "Call them sooner."),
    Quirk(
        CREDIT,
        lambda credit: credit > 0,
        "believes the others' bids",
        "Name a face that you lack early, and call when they raise it.",
    ),
]


class Acquaintance:
    """A chance for each bearing of each friend. It can take the place of a `Learner`."""

    def __init__(self, game: DiceTable) -> None:
        self.game, self.evidence = game, list[Observation]()
        self.chances: dict[str, Floats] = {}  # by the name in its plain form

    def catch_up(self, observations: Sequence[Observation]) -> None:
        """Learn what is new. If an earlier part was taken back, start afresh."""
        if list(observations[: len(self.evidence)]) != self.evidence:
            self.evidence, self.chances = [], {}
        for observation in observations[len(self.evidence) :]:
            self.evidence.append(observation)
            if each := told(self.game, observation):
                for player, name in observation.seats():
                    if player in each.round.circle:
                        self.learn(name, fit(each, player))

    def learn(self, name: str, fits: Floats) -> None:
        weights = self.of(name) * fits**DOUBT
        self.chances[plain(name)] = (1 - FORGETTING) * weights / weights.sum() + FORGETTING * PRIOR

    def of(self, name: str) -> Floats:
        return self.chances.get(plain(name), PRIOR)

    def quirks(self, name: str) -> Iterator[tuple[Quirk, float]]:
        """Those that are likely, with their chances."""
        for quirk in QUIRKS:
            by_kind = self.of(name).sum(axis=tuple({*range(len(SHAPE))} - {quirk.trait}))
            kinds = [bool(quirk.has(kind)) for kind in TRAITS[quirk.trait]]
            if (chance := float(by_kind[kinds].sum())) >= SURE:
                yield quirk, chance


class DiceAdapter:
    """Practical play against the friends as they have turned out. It stands in for an `Adapter`."""

    def __init__(self, game: DiceTable, player: int, endgames: bool) -> None:
        self.game, self.player, self.learner = game, player, Acquaintance(game)
        self.endgames, self.usual = endgames, all_using(BidReader(game, endgames), game)
        self._known: tuple[object, Strategy] = None, self.usual

    def response(self) -> "DiceAdapter":
        return self

    @property
    def strategy(self) -> Strategy:
        if self._known[0] != self.learner.evidence:
            priors = {who: self.learner.of(name) for who, name in enumerate(self.game.players)}
            reader = BidReader(self.game, self.endgames, priors, seed=len(self.learner.evidence))
            self._known = [*self.learner.evidence], all_using(reader, self.game)
        return self._known[1]

    def mix(self, place: Place, decision: Decision) -> Mix:
        return self.strategy.mix(place, decision)

    def departs(self, place: Place, decision: Decision) -> bool:
        """Whether it plays on something that it can name, and so favours another move."""
        favourites = (
            max(mix, key=mix.__getitem__)
            for mix in (self.mix(place, decision), self.usual[decision])
        )
        return bool(self.suspects()) and len({*favourites}) > 1

    def explanation(self, place: Place, decision: Decision) -> Explanation:
        return explain(self.strategy, decision, place)

    def suspects(self) -> list[str]:
        others = (name for who, name in enumerate(self.game.players) if who != self.player)
        return [name for name in others if any(self.learner.quirks(name))]

    def in_words(self) -> str:
        habits = {name: [x.does for x, _ in self.learner.quirks(name)] for name in self.suspects()}
        return " ".join(f"It seems that {x} {listing(does, 'and')}." for x, does in habits.items())


class Tallies(NamedTuple):
    """What can be counted of one player, each as so many out of so many."""

    rounds: int
    called: tuple[int, int]
    called_rightly: tuple[int, int]
    held: tuple[int, int]  # of the bids whose hand was shown, those on its longest face


def tallies(rounds: Iterable[ToldRound], name: str) -> Tallies:
    count, called, rightly, held = 0, list[bool](), list[bool](), list[bool]()
    for round, names, bids, is_doubted, hands in rounds:
        if (me := next((p for p in round.circle if plain(names[p]) == plain(name)), None)) is None:
            continue
        count, cups = count + 1, cups_of(round.ladder)
        for turn in range(round.circle.index(me), len(bids), len(round.circle)):
            called += [False] * bool(turn and bids[turn])
            if (bid := bids[turn]) and me in hands and not (round.key.is_palifico and turn):
                counts = cups.held(hands[me])
                held.append(counts[bid.face - 1] == counts.max())
        if is_doubted and round.mover(len(bids)) == me and (last := bids[-1]):
            called.append(True)
            if len(hands) == len(round.circle):
                rightly.append(round.ladder.count(last.face, sum(hands.values(), ())) < last.dice)
    return Tallies(count, *((int(sum(each)), len(each)) for each in (called, rightly, held)))

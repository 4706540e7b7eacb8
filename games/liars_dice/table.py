"""A match of Perudo or Liar's Dice for two to eight players, with its rules and its words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial

from games.liars_dice.round import PERUDO_BIDS, DiceBid, Hand, LiarsDice, spoken_bid
from games.liars_dice.table_round import (
    CALZA,
    LIAR,
    MOST_DICE,
    MOST_PLAYERS,
    Bids,
    DiceRules,
    DiceView,
    RoundStart,
    TableRound,
    ladder_of,
)
from model.errors import Illegal, Invalid, cite, listing
from model.game import Game, Recipe
from model.layer import Decision, Key, Option, Place
from model.limits import DICE_AT_A_TABLE
from model.numbers import ONE
from model.numerals import counted, whole
from model.tree import Seen
from model.words import Words, name_of, plain

UNKNOWN = "?"  # a bid or a hand that was not reported
PALIFICO = "palifico"
PALIFICO_NEEDS = "a palifico round needs palifico=yes, three players and an opener with one die"
MOST_KEPT = 300  # rounds


class DiceTable(Game):
    start: RoundStart
    built_from: LiarsDice
    chances, records_decisions = True, False

    def __init__(
        self,
        title: str,
        house: DiceRules,
        players: Sequence[str],
        dice: Sequence[int],
        recipe: Recipe,
    ) -> None:
        self.title, self.house, self.players, self.recipe = title, house, players, recipe
        self.start, self.sizes = RoundStart(tuple(dice)).opened_by(0), {DICE_AT_A_TABLE: 1}
        # For two, each layer but the first is opened by someone who has lost a die.
        self.count = 0 if dice[2:] else 1 + 2 * dice[0] * dice[1] - sum(dice)
        self._layer = lru_cache(MOST_KEPT)(partial(TableRound, house))
        self.built_from = (ladder := ladder_of(house, sum(dice), False)).rules
        self.moves = [*ladder.by_name, LIAR, *[CALZA] * house.calza]
        self.dials = dict.fromkeys(("players", "dice", "sides"), ONE)

    def stages(self) -> Iterable[Sequence[Key]]:
        raise DICE_AT_A_TABLE.refusal("going through every round")

    def layer(self, key: Key) -> TableRound:
        return self._layer(key)

    def loop_of(self, key: Key) -> Sequence[Key]:
        return ()

    def starts_round(self, key: Key) -> bool:
        return True

    def is_out(self, place: Place, player: int) -> bool:
        return not self.layer(place.layer).key.dice[player]

    def view(self, decision: Decision) -> DiceView:
        return self.layer(decision.layer).view(decision.slot)

    def identity(self) -> str:
        return self.house.identity()

    def size_in_words(self) -> str:
        return f"{len(self.players)} players and {sum(self.start.dice)} dice"

    def rules(self) -> list[str]:
        return list(self._rules())

    def _rules(self) -> Iterator[str]:
        house, wild = self.house, self.built_from.wild_face
        cups = listing((f"{name} {n}" for name, n in zip(self.players, self.start.dice)), "and")
        yield (
            f"Each player rolls their dice of {house.sides} sides in secret: {cups}. A bid such as "
            f"4x2 says that at least 4 of all the dice show 2{f' or {wild}' if wild else ''}."
        )
        yield PERUDO_BIDS if house.bids == "perudo" else "Bids rise by count, then by face."
        yield (
            "Bids go round, and only the next player may say liar, or dudo. Whoever was wrong "
            "gives up a die and opens the next round; if they are out, the next player does. The "
            "last one with dice wins."
        )
        if house.palifico:
            yield (
                "Palifico: the first time that a player drops to one die, with three or more still "
                "in, no face is wild in the round that they open. Any face may open it, and then "
                "stays for everyone."
            )
        if house.calza:
            yield (
                "Calza says that the last bid is exact. If it is, the caller wins back a die, up "
                f"to {MOST_DICE}; if not, they lose one. They open next. It is barred in a "
                "palifico round and with two left. The computer only says it in turn; 'advise' "
                "takes it from anyone but the bidder."
            )
        if house.palifico or house.calza:
            yield "Rule books differ on palifico and calza; these are our choices."

    # Layers and decisions

    def label(self, key: Key) -> str:
        dice, opener, is_palifico, *_ = self.layer(key).key
        return ",".join([score_of(dice), str(opener + 1), *[PALIFICO] * is_palifico])

    def read_layer(self, words: Words) -> Key:
        """Of any table, so that the record of one serves another."""
        if (word := words.maybe()) is None:
            return self.start
        score, *rest = word.split(",")
        dice = read_score(score)
        opener = whole(rest[0], "the opener's seat", 1, len(dice)) - 1 if rest else 0
        return RoundStart(dice, 0, PALIFICO in rest).opened_by(opener)

    def seen(self, decision: Decision) -> Seen:
        round, hand, bids = self.view(decision)
        said = (str(bid or UNKNOWN) for bid in bids)
        return score_of(round.key.dice), name_of(hand), *[PALIFICO] * round.key.is_palifico, *said

    def read_decision(self, words: Words) -> Decision:
        name = words.choose("player", dict.fromkeys(self.players, "the player"))
        player, usual = self.players.index(name), score_of(self.start.dice)
        dice = read_score(words.take("DICE, such as 5:4:3:0,", [(usual, "everyone's dice")]))
        if len(dice) != len(self.players) or not dice[player]:
            raise Illegal(
                f"list all {len(self.players)} seats, as in {usual}, with dice for {name}"
            )
        is_palifico = words.accept(PALIFICO, "a round in which the face stays")
        typed = words.take(
            "the hand", [(name_of((self.house.sides,) * dice[player]), "their dice")]
        )
        hand = self.read_hand(typed, dice[player])
        is_palifico = words.accept(PALIFICO, "a round in which the face stays") or is_palifico
        said = [word for word in words.rest if "=" not in word]
        words.rest = [word for word in words.rest if "=" in word]
        circle = RoundStart(dice, player).circle
        round = self.layer(RoundStart(dice, circle[-len(said) % len(circle)], is_palifico))
        if is_palifico and not self.may_be_palifico(round.key):
            raise Illegal(f"{PALIFICO_NEEDS}; give all its bids, with {UNKNOWN} for missed ones")
        bids: Bids = ()
        for at, word in enumerate(said, 1):
            is_missed = word == UNKNOWN and at < len(said)
            bids += (None if is_missed else self.read_bid(round, bids, word),)
        words.offer((bid, "the next bid") for bid in round.ladder.names(bids[-1] if bids else None))
        return round.decision(hand, bids)

    def may_be_palifico(self, start: RoundStart) -> bool:
        return self.house.palifico and len(start.circle) > 2 and start.dice[start.opener] == 1

    def read_hand(self, text: str, count: int) -> Hand:
        faces = text.replace(",", " ").split() if not text.isdecimal() else text
        hand = sorted((whole(face, "a die", 1, self.house.sides) for face in faces), reverse=True)
        if len(hand) != count:
            raise Illegal(
                f"{cite(text)} is {counted(len(hand), 'die', 'dice')}, and the hand has {count}; "
                "type each one's face"
            )
        return tuple(hand)

    def read_bid(self, round: TableRound, bids: Bids, text: str) -> DiceBid:
        """One that may follow those before it."""
        if not (bid := spoken_bid(text)):
            raise Invalid(f"{cite(text)} is no bid; write a count and a face, as in 4x5")
        ladder, last = round.ladder, next(filter(None, reversed(bids)), None)
        if bid in ladder.raises(last) or (bids and not last and bid in ladder.places):
            return bid
        if bid not in ladder.places:
            raise Illegal(
                f"{bid} cannot be, with {ladder.dice} dice of {self.house.sides} sides in play; "
                "check the bid and the dice"
            )
        if not last:
            raise Illegal("nobody may open with ones; name another face, or the bid before")
        lowest = {each.face: each for each in reversed(ladder.raises(last))}
        ways = listing([*map(str, sorted(lowest.values())), LIAR])
        why = "the face stays in a palifico round" if ladder.is_palifico else "it is no higher"
        raise Illegal(f"{bid} cannot follow {last}, as {why}; the least is {ways}")

    def read_option(self, decision: Decision, word: str) -> Option:
        round, _, bids = self.view(decision)
        if (call := plain(self.spelling(word))) not in (LIAR, CALZA):
            return str(self.read_bid(round, bids, re.sub(r"^(\d+) (\d)$", r"\1x\2", word)))
        if not bids:
            raise Illegal("there is no bid to doubt yet; make one, as in 2x5")
        if call not in round.calls:
            raise self.no_calza()
        return call

    def no_calza(self) -> Illegal:
        if not self.house.calza:
            return Illegal("these rules have no calza; load the game with calza=yes")
        return Illegal("calza is barred in a palifico round and with two left; say dudo, or bid")

    def spelling(self, word: str) -> str:
        return self.built_from.spelling(word)

    def situation(self, decision: Decision) -> str:
        round, hand, bids = self.view(decision)
        dice = f"{' '.join(map(str, hand))}, of {round.ladder.dice} dice"
        kind = " in a palifico round" * round.key.is_palifico
        if not bids:
            return f"Holding {dice}, and opening{kind}."
        return f"Holding {dice}{kind}; {self.players[round.mover(len(bids) - 1)]} bid {bids[-1]}."


def score_of(dice: Sequence[int]) -> str:
    return ":".join(map(str, dice))


def read_score(text: str) -> tuple[int, ...]:
    dice = tuple(whole(part, "a number of dice", 0, MOST_DICE) for part in text.split(":"))
    if not 2 <= sum(map(bool, dice)) <= len(dice) <= MOST_PLAYERS:
        raise Invalid(f"{cite(text)} is no score; list each seat's dice, as in 5:4:3:0")
    return dice

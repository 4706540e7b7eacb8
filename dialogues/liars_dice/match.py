"""Perudo at a real table: what each report means, given how the round stands."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from analysis.learning.observations import observed
from dialogues.liars_dice.reports import (
    Called,
    Changed,
    DiceReport,
    DiceTalk,
    Figures,
    NewRound,
    Offered,
    Upheld,
)
from dialogues.news import Aside, Awaited, Heading, News
from dialogues.seating import Notes, SeatedFollower
from dialogues.table_talk import Left, Listed, Opens, Score, by_player
from formats.saves import field, texts
from games.liars_dice.round import DiceBid, Hand, spoken_bid
from games.liars_dice.table import PALIFICO_NEEDS, UNKNOWN, DiceTable, score_of
from games.liars_dice.table_round import (
    CALZA,
    LIAR,
    MOST_DICE,
    Bids,
    RoundStart,
    TableRound,
    verdict,
)
from model.errors import Illegal, cite
from model.layer import Decision, Option, Outcome, Place
from model.numbers import ONE
from model.numerals import counted
from model.words import Words, name_of


class RoundSoFar(NamedTuple):
    start: RoundStart
    hand: Hand | None = None  # the user's
    bids: Bids = ()
    call: Called | None = None  # with its caller
    shown: Mapping[int, Hand] = {}
    gone: frozenset[int] = frozenset()  # those who have gone home
    is_mid_line: bool = False  # then no advice is due: the rest of the line says what the user did


class MidLine(NamedTuple):
    """A report after which its line goes on."""

    report: DiceReport


def score_line(game: DiceTable, start: RoundStart, player: int) -> str:
    names = ["you" if who == player else name for who, name in enumerate(game.players)]
    dice = ", ".join(f"{name} {count or 'out'}" for name, count in zip(names, start.dice))
    opens = "you open" if start.opener == player else f"{names[start.opener]} opens"
    palifico = " Palifico: nothing is wild, and the first face stays." * start.is_palifico
    return f"{sum(start.dice)} dice: {dice}; {opens}.{palifico}"


class MatchFollower(SeatedFollower[RoundSoFar]):
    game: DiceTable
    unit = "dice"
    help = (
        "Type your hand once a round, as 55132, and then the bids: 4x5, four fives, 4 5s, 3 aces, "
        "dudo, calza. Several fit on a line. To skip some, name the bidder: 'Cem 5x4'; just two "
        "bids are the last two before your turn. After a call, type any hands that you care to "
        "('Ben 66431'), and then how many there were, true or lie. At any time: NAME lost, NAME "
        "won, NAME calza, NAME opens, NAME out, NAME left, dice 5:4:3 (yours first), new (round), "
        "palifico, no palifico, odds [BID], instead MOVE, undo, seat PLAYER, done. On a line of "
        "its own: NAME joins [after NAME], NAME sits after NAME, seats NAME NAME..., reverse. The "
        "start of a name will do."
    )

    @property
    def fresh(self) -> int:
        return max(self.game.start.dice)

    def options_for(self, names: Sequence[str]) -> dict[str, object]:
        old = dict(zip(self.game.players, self.game.start.dice))
        dice = [old.get(name, self.fresh) for name in names]
        return super().options_for(names) | {
            "dice": score_of(dice if len({*dice}) > 1 else dice[:1])
        }

    def written_down(self, state: RoundSoFar) -> Notes:
        (start, hand, bids, call, *_), names = state, self.game.players
        mover = self.round(state).mover
        return self.by_name(start.dice, state.gone) | {
            "circle": [names[who] for who in start.circle],
            "palifico": start.is_palifico,
            "had_palifico": [names[who] for who in sorted(start.had_palifico)],
            "hand": hand and name_of(hand),
            "said": [[names[mover(turn)], str(bid)] for turn, bid in enumerate(bids) if bid]
            + ([[names[call.by or 0], call.call]] if call else []),
        }

    def read_back(self, notes: Notes) -> RoundSoFar:
        game, dice = self.game, self.score_in(notes, MOST_DICE)
        circle = [*map(game.read_player, texts(notes.get("circle"), "circle"))]
        had = self.players_in(notes, "had_palifico")
        start = RoundStart(dice, circle[0], notes.get("palifico") is True, had)
        now = RoundSoFar(start, gone=self.players_in(notes, "gone"))
        now = self.open_round(now, start.opened_by(start.opener))
        if notes.get("hand"):
            now = now._replace(hand=game.read_hand(field(notes, "hand", str), dice[self.player]))
        for name, move in (texts(each, "a bid") for each in field(notes, "said", list)):
            if bid := spoken_bid(move):
                now = self.bid(now, bid, game.read_player(name))
            elif start.circle != circle:
                raise Illegal("the call is not settled yet; first type how many there were")
            else:
                now = self.called(now, Called(move, game.read_player(name)))
        if now.bids and not now.call:
            bidder = self.name(self.round(now).mover(len(now.bids) - 1))
            self.news.append(Aside(f"{now.bids[-1]} was bid by {bidder}."))
        return now

    def round(self, now: RoundSoFar) -> TableRound:
        return self.game.layer(now.start)

    def next_up(self, now: RoundSoFar) -> int:
        return self.round(now).mover(len(now.bids))

    def name(self, player: int) -> str:
        return "you" if player == self.player else self.game.players[player]

    def begin(self, joining: Any = None) -> RoundSoFar:
        return self.next_game(frozenset(), joining)

    def next_game(self, gone: frozenset[int], joining: Any = None) -> RoundSoFar:
        self.announce_game()
        dice = tuple(0 if who in gone else n for who, n in enumerate(self.game.start.dice))
        now = RoundSoFar(RoundStart(dice).opened_by(0), gone=gone)
        return self.heard(now, joining) if joining else self.open_round(now, now.start)

    def open_round(self, now: RoundSoFar, start: RoundStart) -> RoundSoFar:
        self.noted.append(None)
        if not start.dice[self.player] or sum(map(bool, start.dice)) < 2:
            self.announce_end(ONE if start.dice[self.player] else None)
            return self.next_game(now.gone)
        self.news.append(Heading(score_line(self.game, start, self.player)))
        return RoundSoFar(start, gone=frozenset(who for who in now.gone if not start.dice[who]))

    def introduce(self, decision: Decision) -> list[News]:
        return []

    def due(self, state: RoundSoFar) -> tuple[Place, Decision] | None:
        if state.is_mid_line or state.call or not state.hand or self.next_up(state) != self.player:
            return None
        decision = self.round(state).decision(state.hand, state.bids)
        return self.game.place(state.start), decision

    def moved(self, state: RoundSoFar, option: Option) -> RoundSoFar:
        if bid := self.round(state).ladder.by_name.get(str(option)):
            return state._replace(bids=(*state.bids, bid))
        return state._replace(call=Called(str(option), self.player))

    def awaited(self, state: RoundSoFar) -> Awaited:
        round, last = self.round(state), state.bids[-1] if state.bids else None
        if state.call and last:
            return Awaited(f"how many {last.face}s", (), ["true", "lie"])
        if not state.hand:
            return Awaited(f"your {counted(state.start.dice[self.player], 'die', 'dice')}")
        calls = ["dudo", *round.calls[1:]] if last else []
        return Awaited(
            f"{self.name(self.next_up(state))} says", (), [*calls, *round.ladder.names(last)]
        )

    def read(self, state: RoundSoFar, words: Words) -> Sequence[DiceReport | MidLine]:
        *earlier, last = self.reports(state, words)
        return [*map(MidLine, earlier), last]

    def heard(self, state: RoundSoFar, report: DiceReport | MidLine) -> RoundSoFar:
        if isinstance(report, MidLine):
            return self.after(state, report.report)._replace(is_mid_line=True)
        return self.after(state, report)._replace(is_mid_line=False)

    def reports(self, state: RoundSoFar, words: Words) -> Sequence[DiceReport]:
        words.offer((word, "what happened") for word in self.awaited(state).reports)
        words.offer((name, "what they did") for name in self.game.players if words.stub)
        typed = words.phrase("what happened").split()
        if state.hand and not state.call and len(typed) == 2 and all(map(str.isdecimal, typed)):
            typed = ["x".join(typed)]
        talk = DiceTalk(self.game, self.player, typed, state.start.dice)
        reports = talk.reports(lacks_hand=not (state.hand or state.call))
        shown = [x for x in reports if isinstance(x, Figures) and x.by not in (None, self.player)]
        if (
            shown
            and state.hand
            and len({*state.shown, *(x.by for x in shown)}) == len(state.start.circle) - 1
        ):
            return reports[
                : reports.index(shown[-1]) + 1
            ]  # these hands settle it, count or no count
        bids = [each for each in reports if isinstance(each, Offered) and each.by is None]
        hands = [each for each in reports[:1] if isinstance(each, Figures) and not state.hand]
        ahead = state.start._replace(opener=self.next_up(state)).circle.index(self.player)
        if len(reports) - len(hands) == len(bids) == 2 and ahead > 2 and not state.call:
            *_, earlier, later = state.start._replace(opener=self.player).circle
            whose = f"Taken as the bids of {self.name(earlier)} and {self.name(later)}."
            self.news.append(Aside(whose, can_wait=True))
            return [*hands, bids[0]._replace(by=earlier), bids[1]]
        return reports

    def after(self, state: RoundSoFar, report: DiceReport) -> RoundSoFar:
        match report:
            case Offered(bid, by):
                return self.bid(state, bid, by)
            case Called():
                return self.called(state, report)
            case Figures(text, by):
                return self.figures(state, text, by)
            case Upheld(is_true):
                last = self.called_bid(state)
                return self.counted(state, last.dice if is_true else last.dice - 1)
            case Changed(player, change):
                return self.changed(state, self.still_in(state, player), change)
            case NewRound(is_palifico):
                start = state.start
                if is_palifico is None:
                    return self.open_round(state, start)
                if is_palifico and not self.may_be_palifico(start):
                    raise Illegal(PALIFICO_NEEDS + "; correct the dice, or say who opens")
                return self.restarted(state, start._replace(is_palifico=is_palifico))
            case Opens(player):
                return self.restarted(
                    state, state.start._replace(opener=self.still_in(state, player))
                )
            case Left(player):
                gone = state.gone | {player}
                if player == self.player or len(self.game.players) - len(gone) < 2:
                    raise Illegal(
                        f"this game cannot go on without {self.name(player)}; type 'done'"
                    )
                return self.scored(state._replace(gone=gone), Score({player: 0}))
            case Listed():
                return self.scored(state, by_player(report, self.player, state.start.dice))
        assert isinstance(report, Score)
        return self.scored(state, report)

    def still_in(self, now: RoundSoFar, player: int) -> int:
        if not now.start.dice[player]:
            name = self.game.players[player]
            raise Illegal(f"{name} is out; if not, correct that with 'dice {name}=1'")
        return player

    def up_to(self, now: RoundSoFar, player: int | None) -> Bids:
        """The bids, with those that were skipped on the way to a player."""
        if now.call:
            raise Illegal("the call is not settled yet; type how many there were, or who lost")
        order = now.start._replace(opener=self.next_up(now)).circle
        return now.bids + (None,) * (
            0 if player is None else order.index(self.still_in(now, player))
        )

    def bid(self, now: RoundSoFar, bid: DiceBid, by: int | None) -> RoundSoFar:
        if by is None and not now.hand and self.next_up(now) == self.player:
            raise Illegal(
                f"it is your turn; type your hand first, or name who bid, as in 'me {bid}'"
            )
        if now.call and by is None and bid.face == self.called_bid(now).face:  # as in '3 fours'
            return self.counted(now, bid.dice)
        bids = self.up_to(now, by)
        return now._replace(bids=(*bids, self.game.read_bid(self.round(now), bids, str(bid))))

    def called(self, now: RoundSoFar, call: Called) -> RoundSoFar:
        round, caller = self.round(now), self.next_up(now) if call.by is None else call.by
        if now.call == call._replace(by=self.player) and call.by in (None, self.player):
            return now  # the user repeats our advice
        if not self.up_to(now, None):
            raise Illegal("there is no bid to call; type the bid, or just say who lost")
        if call.call not in round.calls:
            raise self.game.no_calza()
        if self.still_in(now, caller) == round.mover(len(now.bids) - 1):
            raise Illegal(f"the last bid was by {self.name(caller)}; type the bids since then")
        if call.call == LIAR and caller != self.next_up(now):
            raise Illegal(
                f"{now.bids[-1]} is for {self.name(self.next_up(now))} to doubt; name the bid that "
                "was called, or just say who lost"
            )
        bidder = self.name(round.mover(len(now.bids) - 1))
        self.news.append(
            Aside(
                f"{call.call.capitalize()} by {self.name(caller)}, on {now.bids[-1]} by {bidder}."
            )
        )
        return now._replace(call=Called(call.call, caller))

    def called_bid(self, now: RoundSoFar) -> DiceBid:
        if not (now.call and now.bids[-1]):
            raise Illegal("nobody has called yet; type dudo first, or just say who lost")
        return now.bids[-1]

    def figures(self, now: RoundSoFar, text: str, by: int | None) -> RoundSoFar:
        round = self.round(now)
        if by is None and now.call and text.isdecimal() and int(text) <= round.ladder.dice:
            known = sum(now.shown.values(), now.hand or ())
            least = round.ladder.count(self.called_bid(now).face, known)
            if not least <= int(text) <= least + round.ladder.dice - len(known):
                raise Illegal(
                    f"the hands that you typed hold {least}, so {text} cannot be; count again"
                )
            return self.counted(now, int(text))
        if by is None and now.call and round.circle[2:]:
            raise Illegal(f"{cite(text)} is too many; type the count, or name whose hand it is")
        if by is None and now.hand and not now.call:
            raise Illegal(
                f"{cite(text)} is no bid, and your hand is known; write a bid as 4x5, correct "
                f"your hand with 'me {text}', or say who lost"
            )
        other = next(who for who in round.circle if who != self.player)
        player = self.still_in(now, by) if by is not None else other if now.call else self.player
        hand = self.game.read_hand(text, now.start.dice[player])
        if player == self.player:
            return now._replace(hand=hand)
        if not now.call:
            raise Illegal(
                f"{self.name(player)}'s hand comes after a call and before the count; "
                "type dudo first, or 'undo'"
            )
        last = self.called_bid(now)
        now = now._replace(shown={**now.shown, player: hand})
        if not now.hand or len(now.shown) < len(round.circle) - 1:
            return now
        return self.counted(now, round.ladder.count(last.face, sum(now.shown.values(), now.hand)))

    def counted(self, now: RoundSoFar, count: int) -> RoundSoFar:
        last, bidder = self.called_bid(now), self.round(now).mover(len(now.bids) - 1)
        assert now.call and now.call.by is not None
        return self.settled(now, *verdict(now.call.call, last, count, now.call.by, bidder))

    def settled(self, now: RoundSoFar, player: int, change: int) -> RoundSoFar:
        self.note(now, outcome := self.round(now).after(player, change))
        name, s = ("You", "") if player == self.player else (self.game.players[player], "s")
        what = f"lose{s} a die" if change < 0 else f"win{s} the calza"
        self.news.append(f"{name[0].upper()}{name[1:]} {what}.")
        if not outcome.over:
            return self.open_round(now, self.game.layer(outcome.layer).key)
        self.noted.append(None)
        self.announce_end(outcome.payoffs[self.player])
        return self.next_game(now.gone)

    def note(self, now: RoundSoFar, outcome: Outcome) -> None:
        if any(now.bids):
            hands = {**now.shown, self.player: now.hand}
            own, *shown = (
                name_of(hands.get(x) or UNKNOWN) for x in (self.player, *now.start.circle)
            )
            said = [str(bid or UNKNOWN) for bid in now.bids]
            seen = own, *said, *((now.call.call, *shown) if now.call else ())
            place = self.game.place(now.start)
            self.noted.append(observed(self.game, place, self.player, seen, outcome))

    def changed(self, now: RoundSoFar, player: int, change: int) -> RoundSoFar:
        """After a call, whoever won it leaves the loss to the other side."""
        round, call = self.round(now), now.call
        if change > 0 and call and call != Called(CALZA, player):
            sides = call.by or 0, round.mover(len(now.bids) - 1)
            if player not in sides:
                raise Illegal(f"{self.name(player)} had no part in that call; say who lost")
            player, change = sum(sides) - player, -1
        if change > 0 and not round.has_calza:
            raise Illegal("only a calza wins a die; say who lost")
        return self.settled(now, player, change)

    def scored(self, now: RoundSoFar, score: Score) -> RoundSoFar:
        dice = tuple(score.lives.get(who, old) for who, old in enumerate(now.start.dice))
        start = now.start._replace(dice=dice)
        return self.restarted(now, start.opened_by(start.opener) if any(dice) else start)

    def may_be_palifico(self, start: RoundStart) -> bool:
        return any(start.dice) and self.game.may_be_palifico(start)

    def restarted(self, now: RoundSoFar, start: RoundStart) -> RoundSoFar:
        """After a correction. The hand is kept if it still fits, and nobody has called."""
        is_palifico = start.is_palifico and self.may_be_palifico(start)
        after = self.open_round(now, start._replace(is_palifico=is_palifico))
        fits = after.start.dice == start.dice and len(now.hand or ()) == start.dice[self.player]
        if not fits or now.call:
            return after
        if now.bids:
            self.news.append(Aside("Your hand is kept, and the bids start again; 'new' drops it."))
        return after._replace(hand=now.hand)

"""Mia at a real table: what each report means, given where the cup is."""

from collections.abc import Iterator, Sequence

from dialogues.mia.cup import Cup, CupFollower, score_line
from dialogues.mia.reports import (
    LIE,
    NEW,
    TRUE,
    WORDS,
    AllLost,
    LastTwo,
    Loss,
    Pass,
    ReportReader,
    TableReport,
    Value,
    Word,
)
from dialogues.news import Aside, Awaited, Heading
from dialogues.table_talk import Left, Listed, Opens, Score, by_player, find_player
from games.mia.rules import circles
from mia import CALL, PASS, TRUST, X0
from model.errors import Illegal
from model.numbers import ONE
from model.words import Words


class EveningFollower(CupFollower):
    help = (
        "Type claims, your roll, call or trust; several fit on a line, and a claim means that the "
        "one before was trusted. Just two claims are the last two before your turn. After a call, "
        "type the dice, true or lie. At any time: NAME CLAIM, NAME lost [2] [to NAME], NAME opens, "
        "NAME out, NAME left, all lost, lives 3:1:2 (yours first), pass [CLAIM] (the cup went on "
        "unseen), new (round), instead MOVE, undo, seat PLAYER, done. On a line of its own: NAME "
        "joins [after NAME], NAME sits after NAME, seats NAME NAME..., reverse. The start of a "
        "name will do."
    )

    def remark(self, text: str) -> None:
        self.news.append(Aside(text, can_wait=True))

    def awaited(self, state: Cup) -> Awaited:
        return Awaited(self.prompt(state), (), [word for word, _ in self.offers(state, "")])

    def prompt(self, state: Cup) -> str:
        if state.called:
            return "the dice show"
        if self.lacks_roll(state):
            return "your roll was"
        if state.bid is not None:
            return f"{self.game.players[state.responder]} says"
        return "your roll" if state.roller == self.player else f"{self.name(state.roller)} claims"

    def offers(self, cup: Cup, stub: str) -> Iterator[tuple[str, str]]:
        layer = self.layer(cup)
        lowest = layer.lowest if cup.bid is None else layer.round.claim(cup.bid) + 1
        if cup.called:
            yield from ((word, "the claim was") for word in (TRUE, LIE))
        elif cup.bid is not None:
            asked = layer.answering(cup.bid, cup.leg)
            answers = (self.game.spoken(asked, each) for each in layer.options(asked.slot))
            yield from ((answer, "what they did") for answer in answers)
        dice = cup.called or self.lacks_roll(cup) or (cup.bid is None and cup.roller == self.player)
        yield from self.game.offers(stub, layer.rolls[0 if dice else lowest :])
        if stub:
            yield from ((name, "what they did") for name in self.game.players)
            yield from (("lives", "correct the score"), (PASS, "unseen"), (NEW, "round"))

    def read(self, state: Cup, words: Words) -> Sequence[TableReport]:
        words.offer(self.offers(state, words.stub))
        typed, words.rest = [words.take("what happened"), *words.rest], []
        words.offer((word, "what else happened") for word in (CALL, TRUST, "lost", "opens"))
        words.end()
        reports = ReportReader(self.game, self.player, typed).reports()
        self.remark_on_initial(typed, reports[0])
        values = [each for each in reports if isinstance(each, Value) and each.by is None]
        if len(reports) == len(values) == 2 and not state.called:
            claimer = state.roller if state.bid is None else state.responder
            ahead = Cup(state.lives, claimer).circle().index(self.player)  # claims before my turn
            if ahead > 2:
                return [LastTwo(*values)]
            standing = None if state.bid is None else self.layer(state).round.claim(state.bid)
            if ahead == 1 and values[0].value == standing:
                return values[1:]
        return reports

    def remark_on_initial(self, typed: Sequence[str], report: TableReport) -> None:
        """`c 62` is a call and then the dice, though it may have been meant as Cem's claim."""
        letter = typed[0].casefold()
        namesake = find_player(self.game, self.player, letter)
        if typed[1:] and namesake is not None and letter in WORDS and report == Word(WORDS[letter]):
            way_out = f"for {self.game.players[namesake]}, 'undo' and type more of the name"
            self.remark(f"'{letter}' is taken as {WORDS[letter]}; {way_out}.")

    def check_follows(self, state: Cup, before: TableReport, report: TableReport) -> None:
        """Refuse a value after a call if it could mean either the dice or a claim."""
        if not (state.called and isinstance(report, Value) and report.by is None):
            return
        assert state.bid is not None
        value, claim = self.game.value(report.value), self.layer(state).round.claim(state.bid)
        if not isinstance(before, Word):  # so the call was our advice, which nobody had seen yet
            raise Illegal(
                f"{value} could be the next claim, or the dice after your call; "
                "name who claimed it, or type it on a line of its own"
            )
        if before.by is not None and report.value == claim:
            raise Illegal(
                f"{value} could be the claim that was called, or what the dice show; "
                "say 'call true' or 'call lie'"
            )

    def heard(self, state: Cup, report: TableReport) -> Cup:
        match report:
            case Value(by=None):
                return self.next_value(state, report)
            case Value(by=int(player)):
                return self.claimed(self.cup_with(state, player), report)
            case LastTwo(before, last):
                *_, earlier, later = Cup(state.lives, self.player).circle()
                self.remark(f"Taken as the claims of {self.name(earlier)} and {self.name(later)}.")
                return self.next_value(self.claimed(self.cup_with(state, earlier), before), last)
            case Word(meaning, by):
                return self.said(state, meaning, by)
            case Pass():
                return self.passed(state, report)
            case Loss():
                return self.lost(state, report)
            case AllLost(winner):
                return self.all_lost(state, state.roller if winner is None else winner)
            case Left(player):
                return self.left(state, player)
            case Opens(player):
                return self.open_round(state, self.still_in(state, player))
            case Listed():
                return self.scored(state, by_player(report, self.player, state.lives))
        assert isinstance(report, Score)
        return self.scored(state, report)

    def next_value(self, cup: Cup, value: Value) -> Cup:
        if cup.called:
            return self.shown(cup, value.value)
        if self.lacks_roll(cup):
            return cup._replace(roll=value.value)
        if cup.bid is not None:
            return self.claimed(self.cup_with(cup, cup.responder), value)
        if cup.roller == self.player:
            return cup._replace(roll=value.value)
        return self.claimed(cup, value)

    def claimed(self, cup: Cup, value: Value) -> Cup:
        layer = self.layer(cup)
        claim = self.game.read_claim(layer, self.game.value(value.value))
        return cup._replace(bid=layer.round.bid(claim, value.blind))

    def cup_with(self, cup: Cup, player: int) -> Cup:
        """The cup has come to a player, so every claim on the way was trusted."""
        if cup.called:
            raise Illegal(f"the call is not settled yet; type {self.wanted(cup)}")
        if cup.bid is not None:
            if self.layer(cup).round.claim(cup.bid) == self.game.dice.top:
                raise Illegal(
                    f"nothing beats {self.game.value(self.game.dice.top)}; type call or give up"
                )
            cup = self.answered(cup, TRUST)
        sure = self.still_in(cup, player) == cup.roller
        return Cup(cup.lives, player, cup.previous, cup.repeated, sure=sure, gone=cup.gone)

    def still_in(self, cup: Cup, player: int) -> int:
        if not cup.lives[player]:
            name = self.game.players[player]
            raise Illegal(f"{name} is out; if not, correct that with 'lives {name}=1'")
        return player

    def said(self, cup: Cup, meaning: str, by: int | None) -> Cup:
        if meaning == NEW:
            return self.open_round(cup, cup.roller if by is None else self.still_in(cup, by))
        if meaning in (CALL, TRUST):
            if cup.bid is not None and by not in (None, cup.responder):
                raise Illegal(
                    f"that claim is for {self.name(cup.responder)} to answer; "
                    "name the claims in between, or just say who lost"
                )
            return self.answered(cup, meaning)
        if cup.bid is None:
            raise Illegal(f"there is no claim to settle; type {self.wanted(cup)}")
        endings = self.layer(cup).endings(cup.bid, cup.passes)
        outcome = endings.true if meaning == TRUE else endings.false
        self.note(cup, CALL, outcome=outcome)
        return self.arrive(cup, outcome)

    def passed(self, cup: Cup, report: Pass) -> Cup:
        has_trusted = cup.bid is None and cup.previous != X0 and cup.roller == self.player
        has_answered = has_trusted or (cup.called and cup.responder == self.player)
        if self.game.house.passing and has_answered and report.by in (None, self.player):
            raise Illegal("your move was taken to be the one advised; type 'instead pass'")
        if cup.called or (cup.bid is None and cup.previous == X0):
            raise Illegal(f"there is no claim to pass on; type {self.wanted(cup)}")
        if not self.game.house.passing:
            self.remark("The rules here have no passing, so this counts as a claim of their own.")
        elif report.is_up and self.game.house.passing == "same":
            self.remark("A pass keeps the claim here, so this counts as a claim of their own.")
        elif cup.bid is not None and report.by in (None, cup.responder):
            round = self.layer(cup).round
            for passing in round.passings[-1:] if report.is_up else round.passings:
                passed = self.answered(cup, passing)
                if not report.claim or report.claim.value == round.claim(passed.bid or 0):
                    return passed
            self.remark(
                "A pass claims something else here, so this counts as a claim of their own."
            )
        else:
            self.remark("That pass is out of turn, so it counts as a claim of their own.")
        return self.passed_as_claim(cup, report)

    def passed_as_claim(self, cup: Cup, report: Pass) -> Cup:
        holder = cup.roller if cup.bid is None else cup.responder
        passer = holder if report.by is None else self.still_in(cup, report.by)
        round = self.layer(cup).round
        standing = cup.previous if cup.bid is None else round.claim(cup.bid)
        if report.is_up and standing < self.game.dice.top:
            report = report._replace(claim=report.claim or Value(standing + 1))
        if report.claim and report.claim.value != standing:
            passed = self.cup_with(cup._replace(sure=False), passer)  # nobody trusted: note nothing
            return self.claimed(passed._replace(sure=False), report.claim)
        if cup.bid is not None:
            return cup._replace(roller=passer, roll=None, passings=(), sure=False)
        passed = cup.with_roller(passer)
        return passed._replace(previous=standing - 1, bid=round.bid(standing), sure=False)

    def lost(self, cup: Cup, loss: Loss) -> Cup:
        circle, (player, stake, winner) = cup.circle(), loss
        loser = circle.index(self.still_in(cup, player))
        if winner is not None and (winner == player or not cup.lives[winner]):
            raise Illegal("the winner must be another player who is in; name them after 'to'")
        parties = cup.claimer, cup.responder
        anyone_may_have_won = (
            winner is None and circle[2:] and (cup.bid is None or player not in parties)
        )
        if anyone_may_have_won and self.game.house.opener == "winner":
            raise Illegal(
                f"the winner opens, so say who won: '{self.game.players[player]} lost to NAME'"
            )
        seat = circle.index(parties[player == cup.claimer] if winner is None else winner)
        is_known = cup.bid is not None and player in parties
        caller = cup.responder if is_known else player
        if not is_known and self.game.house.opener == "caller":
            self.remark(f"Taken as a call by {self.name(player)}; 'NAME opens' corrects that.")
        outcome = self.layer(cup).round.loses(loser, stake, seat, circle.index(caller))
        return self.arrive(cup, outcome)

    def all_lost(self, cup: Cup, winner: int) -> Cup:
        self.game.check_match()
        _, *losers = Cup(cup.lives, self.still_in(cup, winner)).circle()
        self.news.append(f"Everyone but {self.name(winner)} loses a life.")
        opener = winner if self.game.house.opener == "winner" else losers[0]
        return self.scored(cup.with_roller(opener), Score({x: cup.lives[x] - 1 for x in losers}))

    def left(self, cup: Cup, player: int) -> Cup:
        staying = len(cup.lives) - len(gone := cup.gone | {player})
        if player == self.player or staying not in circles(self.game.house):
            raise Illegal(
                f"this game cannot go on without {self.name(player)}; type 'done', and then "
                "'option players=' with the names of those who stay"
            )
        return self.scored(cup._replace(gone=gone), Score({player: 0}))

    def scored(self, cup: Cup, score: Score) -> Cup:
        """Correct the score. The round goes on, unless that changes who is still in."""
        self.game.check_match()
        lives = tuple(score.lives.get(player, old) for player, old in enumerate(cup.lives))
        cup = cup._replace(gone=frozenset(player for player in cup.gone if not lives[player]))
        if not lives[self.player] or sum(map(bool, lives)) not in circles(self.game.house):
            self.announce_end(ONE if lives[self.player] else None)
            return self.next_game(cup.gone)
        just_begun = cup == cup.with_roller(cup.roller)
        if just_begun or list(map(bool, lives)) != list(map(bool, cup.lives)):
            return self.open_round(cup._replace(lives=lives), cup.roller)
        self.news.append(Heading(score_line(self.game, lives, self.player)))
        return cup._replace(lives=lives)

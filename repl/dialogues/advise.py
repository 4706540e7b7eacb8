"""Advice during a real game.

A follower turns what the user reports into states of the game, and knows when a move is due.
States never change, so taking something back is just returning to an earlier one.
"""

from itertools import chain
from typing import Any, NamedTuple

from analysis.learning.adapting import Adapter
from analysis.learning.observations import ObservedRound
from model.errors import Illegal, MiaError
from model.layer import Decision, Draw, Option, Place
from model.words import Words
from repl.dialogues.dialogue import Dialogue, Done, Keyword
from repl.dialogues.follower import Follower
from repl.display import Display
from repl.presenters.reviews import why_adapted
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Styled, dim


class Snapshot(NamedTuple):
    state: Any = None
    moves: tuple[tuple[Decision, Option], ...] = ()  # the user's own
    rounds: tuple[ObservedRound, ...] = ((),)  # the last is under way
    before_move: "Snapshot | None" = None  # if the user's move was the last thing to happen


class Advice(Dialogue):
    def __init__(self, session: Session, player: int, mode: str, joining: Any = None) -> None:
        """The mode is `reply`, `adapt` or empty."""
        super().__init__(session, player)
        self.strategy = session.reply if mode == "reply" else session.strategy
        self.mode, self.joining = mode, joining
        self.keywords = {
            "undo": Keyword("take back what you typed last", self.undo),
            "instead": Keyword("you made another move than advised", self.instead),
            "seat": Keyword("start afresh in another seat", self.seat),
        }

    def sit(self, player: int) -> None:
        session, self.player, self.follower = self.session, player, self.presenter.follower(player)
        self.help, self.news = self.follower.help, self.follower.news
        self.adapter = Adapter(session.habits, player) if self.mode == "adapt" else None
        self.follower.curious = bool(self.adapter or session.record.path)
        self.earlier = session.record.rounds(self.game) if self.adapter else []
        self.recorded: list[tuple[ObservedRound, dict[str, Any]]] = []
        self.drawn: dict[tuple[int, Decision], Option] = {}  # so that a slip does not draw anew
        self.history = [self.advance(self.after(Snapshot(), self.follower.begin(self.joining)))]
        self.joining = None

    def run(self) -> Result:
        self.sit(self.player)
        self.say(dim(Follower.help))
        if not self.mode:
            self.warn_if_changed("This advice")
        try:
            while True:
                self.keep_record()
                prompt = self.follower.prompt(self.history[-1].state)
                self.say(*self.news)
                self.news.clear()
                self.ask(prompt, self.hear, self.keywords)
        except (Done, KeyboardInterrupt) as end:
            self.session.interrupted = isinstance(end, KeyboardInterrupt)
            moves = [
                {"decision": self.game.address(decision), "move": self.game.name(option)}
                for decision, option in self.history[-1].moves
            ]
        return Result({"moves": moves, "transcript": self.transcript})

    def keep_record(self) -> None:
        record, finished = self.session.record, self.history[-1].rounds[:-1]
        if tuple(round for round, _ in self.recorded) == finished:
            return
        while tuple(round for round, _ in self.recorded) != finished[: len(self.recorded)]:
            record.take_back(self.recorded.pop()[1])
        for round in finished[len(self.recorded) :]:
            self.recorded.append((round, record.add(self.game, round)))
        self.write_log()

    def hear(self, words: Words) -> None:
        """Nothing is said or kept unless the whole line proves legal."""
        now = self.history[-1]
        try:
            for at, report in enumerate(reports := self.follower.read(now.state, words)):
                if at:
                    self.follower.check_follows(now.state, reports[at - 1], report)
                now = self.advance(self.after(now, self.follower.heard(now.state, report)))
        except MiaError:
            self.news.clear()
            self.follower.noted.clear()
            raise
        self.history.append(now)

    def after(self, now: Snapshot, state: Any) -> Snapshot:
        rounds = list(now.rounds)
        for observation in self.follower.noted:
            if observation:
                rounds[-1] += (observation,)
            elif rounds[-1]:
                rounds.append(())
        self.follower.noted.clear()
        return Snapshot(state, now.moves, tuple(rounds))

    def advance(self, now: Snapshot) -> Snapshot:
        """Advise for as long as a move is due."""
        while due := self.follower.due(now.state):
            now = self.moved(now, due[1], self.advise(now, *due))
        return now

    def moved(self, now: Snapshot, decision: Decision, option: Option) -> Snapshot:
        moved = self.after(now, self.follower.moved(now.state, option))
        return moved._replace(moves=(*now.moves, (decision, option)), before_move=now)

    def advise(self, now: Snapshot, place: Place, decision: Decision) -> Option:
        mix, remark = self.strategy.plan(place)[decision.slot], None
        if self.adapter:
            self.adapter.learner.catch_up([*chain(*self.earlier, *now.rounds)])
            mix = self.adapter.response().mix(place, decision)
            if mix != self.session.equilibrium[decision]:
                remark = f"This leaves perfect play: {why_adapted(self.adapter)}"
        if self.drawn.get(turn := (len(now.moves), decision)) not in mix:
            self.drawn[turn] = Draw.of(mix).pick(self.session.random)
        self.news += self.follower.introduce(decision)
        self.news.append(
            Styled(f"Your move: {self.game.spoken(decision, self.drawn[turn])}", "bold green")
        )
        if 1 < len(mix) < 20:
            self.news.append(dim(f"drawn from {Display(self.game).mix(decision, mix)}"))
        if remark := remark or self.presenter.off_path(self.session.strategy, decision, place):
            self.news.append(Styled(remark, "yellow"))
        return self.drawn[turn]

    def undo(self, words: Words) -> None:
        words.end()
        if not self.history[1:]:
            raise Illegal("there is nothing to take back yet; type what happened")
        self.history.pop()
        self.news.append(dim("Taken back."))

    def instead(self, words: Words) -> None:
        _, moves, _, before = self.history[-1]
        if before is None:
            raise Illegal("your move was not the last thing to happen; 'undo' goes back to it")
        decision = moves[-1][0]
        option = self.presenter.read_move(decision, words, "what you did")
        self.news.append(dim(f"Noted: {self.game.spoken(decision, option)}."))
        self.history[-1] = self.advance(self.moved(before, decision, option))

    def seat(self, words: Words) -> None:
        name = words.choose("player", dict.fromkeys(self.game.players, "take this seat"))
        words.end()
        self.sit(self.game.players.index(name))

"""Advice during a real game.

A follower turns what the user reports into states of the game, and knows when a move is due.
States never change, so taking something back is just returning to an earlier one.
"""

from typing import Any, NamedTuple

from model.errors import Illegal
from model.layer import Decision, Draw, Option, Place
from model.words import Words
from repl.dialogue import Dialogue, Done, Keyword
from repl.layout import Block, Styled, dim
from repl.presenters.following import Follower
from repl.registry import Result
from repl.session import Session
from repl.views import View


class Snapshot(NamedTuple):
    state: Any
    moves: tuple[tuple[Decision, Option], ...] = ()  # the user's own
    before_move: Any = None  # the state in which they moved, if that was the last thing to happen


class Advice(Dialogue):
    def __init__(self, session: Session, player: int, replying: bool, joining: Any = None) -> None:
        super().__init__(session, player)
        self.strategy = session.reply if replying else session.strategy
        self.replying, self.joining = replying, joining
        self.news: list[Block] = []  # held back until the whole line has proved legal
        self.keywords = {
            "undo": Keyword("take back what you typed last", self.undo),
            "instead": Keyword("you made another move than advised", self.instead),
            "seat": Keyword("start afresh in another seat", self.seat),
        }

    def sit(self, player: int) -> None:
        self.player, self.follower = player, self.presenter.follower(player, self.news)
        self.help = self.follower.help
        self.drawn: dict[tuple[int, Decision], Option] = {}  # so that a slip does not draw anew
        self.history = [self.advance(Snapshot(self.follower.begin(self.joining)))]
        self.joining = None

    def run(self) -> Result:
        self.sit(self.player)
        self.say(dim(Follower.help))
        if not self.replying:
            self.warn_if_changed("This advice")
        try:
            while True:
                prompt = self.follower.prompt(self.history[-1].state)
                self.say(*self.news)
                self.news.clear()
                self.ask(prompt, self.hear, self.keywords)
        except (Done, KeyboardInterrupt):
            moves = [
                {"decision": self.game.address(decision), "move": self.game.name(option)}
                for decision, option in self.history[-1].moves
            ]
        return Result({"moves": moves, "transcript": self.transcript})

    def hear(self, words: Words) -> None:
        self.news.clear()
        now = self.history[-1]
        for report in self.follower.read(now.state, words):
            now = self.advance(Snapshot(self.follower.heard(now.state, report), now.moves))
        self.history.append(now)

    def advance(self, now: Snapshot) -> Snapshot:
        """Advise for as long as a move is due."""
        while due := self.follower.due(now.state):
            now = self.moved(now, due[1], self.advise(*due, len(now.moves)))
        return now

    def moved(self, now: Snapshot, decision: Decision, option: Option) -> Snapshot:
        state = self.follower.moved(now.state, option)
        return Snapshot(state, (*now.moves, (decision, option)), now.state)

    def advise(self, place: Place, decision: Decision, count: int) -> Option:
        mix = self.strategy.plan(place)[decision.slot]
        if (count, decision) not in self.drawn:
            self.drawn[count, decision] = Draw.of(mix).pick(self.session.random)
        option = self.drawn[count, decision]
        self.news += self.follower.introduce(decision)
        self.news.append(Styled(f"Your move: {self.game.spoken(decision, option)}", "bold green"))
        if 1 < len(mix) < 20:
            self.news.append(dim(f"drawn from {View(self.game).mix(decision, mix)}"))
        if remark := self.presenter.off_path(self.session.strategy, decision, place):
            self.news.append(Styled(remark, "yellow"))
        return option

    def undo(self, words: Words) -> None:
        words.end()
        if not self.history[1:]:
            raise Illegal("there is nothing to take back yet; type what happened")
        self.history.pop()
        self.news[:] = [dim("Taken back.")]

    def instead(self, words: Words) -> None:
        _, moves, before = self.history[-1]
        if before is None:
            raise Illegal("your move was not the last thing to happen; 'undo' goes back to it")
        decision = moves[-1][0]
        option = self.presenter.read_move(decision, words, "what you did")
        self.news[:] = [dim(f"Noted: {self.game.spoken(decision, option)}.")]
        self.history[-1] = self.advance(self.moved(Snapshot(before, moves[:-1]), decision, option))

    def seat(self, words: Words) -> None:
        name = words.choose("player", dict.fromkeys(self.game.players, "take this seat"))
        words.end()
        self.news.clear()
        self.sit(self.game.players.index(name))

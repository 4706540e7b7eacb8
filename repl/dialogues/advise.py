"""Advice during a real game.

A follower turns what the user reports into states of the game, and knows when a move is due.
States never change, so taking something back is just returning to an earlier one.
"""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from analysis.explain import explain
from analysis.learning.observations import ObservedRound
from model.errors import Illegal, MiaError, listing
from model.layer import Decision, Draw, Option, Place
from model.words import Words, quote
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
    overruled: bool = False  # whether the user has left our advice in this layer
    why: Callable[[], list[str]] | None = None  # explains the last advice


class Advice(Dialogue):
    def __init__(
        self, session: Session, player: int, replying: str, adapting: bool, joining: Any = None
    ) -> None:
        """`replying` is `reply`, `practical` or empty."""
        super().__init__(session, player)
        self.is_practical, self.is_plain = replying == "practical", not (replying or adapting)
        self.adapting, self.joining = adapting, joining
        if self.is_plain and len(self.game.players) > 2 and session.coach.has_practical:
            name = quote(self.game.players[player])
            session.note(f"Against people, 'advise {name} practical' is the better choice.")
        if replying:
            self.strategy = session.practical if self.is_practical else session.reply
        else:
            self.strategy = session.strategy
        self.keywords = {
            "why": Keyword("the reasons for the last advice", self.why),
            "undo": Keyword("take back what you typed last", self.undo),
            "instead": Keyword("you made another move than advised", self.instead),
            "seat": Keyword("start afresh in another seat", self.seat),
        }

    def sit(self, player: int) -> None:
        session, self.player, self.follower = self.session, player, self.presenter.follower(player)
        self.help, self.news = f"{self.follower.help} 'why' explains.", self.follower.news
        self.adapter = None
        if self.adapting:
            self.adapter = session.coach.adapter(session.habits, player, self.is_practical)
        self.follower.curious = bool(self.adapter or session.record.path)
        self.earlier = session.rounds() if self.adapter else []
        self.recorded: list[tuple[ObservedRound, dict[str, Any]]] = []
        self.drawn: dict[tuple[int, Decision], Option] = {}  # so 'undo' does not redraw a move
        self.history = [self.advance(self.after(Snapshot(), self.follower.begin(self.joining)))]
        self.joining = None

    def run(self) -> Result:
        self.sit(self.player)
        self.say(dim(Follower.help), dim("'why' explains the last advice."))
        self.say(*self.session.caveats(repeating=False))
        if self.is_plain:
            self.warn_if_changed("This advice")
        try:
            while True:
                self.keep_record()
                prompt = self.follower.prompt(self.history[-1].state)
                self.say(*self.news, *self.follower.asides)
                self.follower.forget()
                self.ask(prompt, self.hear, self.keywords)
        except (Done, KeyboardInterrupt) as end:
            self.session.interrupted = isinstance(end, KeyboardInterrupt)
            moves = [
                {"decision": self.game.address(decision), "move": self.game.name(option)}
                for decision, option in self.history[-1].moves
            ]
        return Result({"moves": moves, "transcript": self.transcript})

    def keep_record(self) -> None:
        """Make the record match the finished rounds, taking back any that were undone."""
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
            self.follower.forget()
            raise
        self.history.append(now)

    def after(self, now: Snapshot, state: Any) -> Snapshot:
        """The snapshot for a new state, with the follower's observations moved into its rounds."""
        rounds, overruled = list(now.rounds), now.overruled
        for observation in self.follower.noted:
            if observation:
                rounds[-1] += (observation._replace(advised=not (self.is_plain or overruled)),)
            elif rounds[-1]:
                rounds.append(())
            overruled = False
        self.follower.noted.clear()
        return Snapshot(state, now.moves, tuple(rounds), None, overruled, now.why)

    def advance(self, now: Snapshot) -> Snapshot:
        """Advise for as long as a move is due."""
        while due := self.follower.due(now.state):
            option, why = self.advise(now, *due)
            now = self.moved(now._replace(why=why), due[1], option)
        return now

    def moved(self, now: Snapshot, decision: Decision, option: Option) -> Snapshot:
        moved = self.after(now, self.follower.moved(now.state, option))
        return moved._replace(moves=(*now.moves, (decision, option)), before_move=now)

    def advise(
        self, now: Snapshot, place: Place, decision: Decision
    ) -> tuple[Option, Callable[[], list[str]]]:
        """The move to make, and a function that explains it."""
        mix, adapter = self.strategy.plan(place)[decision.slot], self.adapter
        found, is_adapted = partial(explain, self.strategy, decision, place), False
        if adapter:
            adapter.learner.catch_up([*chain(*self.earlier, *now.rounds)])
            mix = (response := adapter.response()).mix(place, decision)
            found = partial(response.explanation, place, decision)
            is_adapted = mix != adapter.usual[decision]
        if self.drawn.get(turn := (len(now.moves), decision)) not in mix:
            self.drawn[turn] = Draw.of(mix).pick(self.session.random)

        move = self.game.spoken(decision, self.drawn[turn])
        self.news += self.follower.introduce(decision)
        self.news.append(Styled(f"Your move: {move}", "bold reverse green"))
        if 1 < len(mix) < 20:
            self.news.append(dim(f"drawn from {Display(self.game).mix(decision, mix)}"))
        if adapter and is_adapted:
            whom = listing(adapter.suspects() or ["the table"], "and")
            self.news.append(Styled(f"Adapted to {whom}; 'why' says how.", "yellow"))
        elif not self.is_practical and (
            remark := self.presenter.off_path(self.session.strategy, decision, place)
        ):
            self.news.append(Styled(remark, "yellow"))

        def why() -> list[str]:
            reasons = " ".join(self.presenter.in_brief(decision, found()))
            return [reasons, why_adapted(adapter)] if adapter and is_adapted else [reasons]

        return self.drawn[turn], why

    def why(self, words: Words) -> None:
        words.end()
        if not (why := self.history[-1].why):
            raise Illegal("there has been no advice yet; type what happened")
        self.news += why()

    def undo(self, words: Words) -> None:
        words.end()
        if not self.history[1:]:
            raise Illegal("there is nothing to take back yet; type what happened")
        self.history.pop()
        self.news.append(dim("Taken back."))

    def instead(self, words: Words) -> None:
        _, moves, _, before, *_ = self.history[-1]
        if before is None:
            raise Illegal("your move was not the last thing to happen; 'undo' goes back to it")
        decision = moves[-1][0]
        option = self.presenter.read_move(decision, words, "what you did")
        self.news.append(dim(f"Noted: {self.game.spoken(decision, option)}."))
        self.history[-1] = self.advance(
            self.moved(before._replace(overruled=True), decision, option)
        )

    def seat(self, words: Words) -> None:
        name = words.choose("player", dict.fromkeys(self.game.players, "take this seat"))
        words.end()
        self.sit(self.game.players.index(name))

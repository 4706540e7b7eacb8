"""`advise` at the prompt: it reads the reports, shows the news, and keeps the record."""

from collections.abc import Iterator
from typing import Any

from analysis.learning.observations import ObservedRound
from analysis.searched import BLIND, finding_at
from dialogues.advising import Adviser
from dialogues.follower import Follower
from dialogues.news import Advised, Alternatives, Aside, Heading, News
from model.errors import Illegal, listing
from model.words import Words, quote
from repl.dialogues.dialogue import Dialogue, Done, Keyword
from repl.display import Display
from repl.presenters.plain import Presenter
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Block, Styled, Table, bold, dim

EARLIER = "If you did not make the first of these moves, type 'instead earlier MOVE'."


class Advice(Dialogue):
    def __init__(
        self, session: Session, player: int, replying: str, adapting: bool, joining: Any = None
    ) -> None:
        """`replying` is `reply`, `practical` or empty."""
        super().__init__(session, player)
        self.is_practical, self.is_plain = replying == "practical", not (replying or adapting)
        self.adapting, self.joining = adapting, joining
        has_better = session.coach.has_practical and not session.plays_by_search
        if self.is_plain and len(self.game.players) > 2 and has_better:
            name = quote(self.game.players[player])
            session.note(f"Against people, 'advise {name} practical' is the better choice.")
        if replying:
            self.strategy = session.practical if self.is_practical else session.reply
        else:
            self.strategy = session.strategy.anew(session.random)
        self.keywords = {
            "why": Keyword("the reasons for the last advice", self.why),
            "undo": Keyword("take back what you typed last", self.undo),
            "instead": Keyword("you made another move than advised", self.instead),
            "seat": Keyword("start afresh in another seat", self.seat),
            **self.commands(),
        }

    def sit(self, player: int) -> None:
        session, self.player, follower = self.session, player, self.presenter.follower(player)
        self.help, adapter = f"{follower.help} 'why' explains.", None
        if self.adapting:
            adapter = session.adapter(player, self.is_practical)
        follower.curious = bool(adapter or session.record.path)
        earlier = session.rounds() if adapter else []
        self.adviser = Adviser(
            follower, self.strategy, session.random, self.is_plain, adapter, earlier
        )
        self.recorded: list[tuple[ObservedRound, dict[str, Any]]] = []
        self.now, self.joining = self.adviser.begin(self.joining), None

    def run(self) -> Result:
        self.sit(self.player)
        self.say(dim(Follower.help), dim("'why' explains the last advice."))
        self.say(*self.session.caveats(repeating=False))
        if self.is_plain:
            self.warn_if_changed("This advice")
        try:
            while True:
                self.keep_record()
                self.session.under_way = self.game, self.now.state
                awaited = self.adviser.awaited(self.now)
                news, self.now = [*self.now.news, *awaited.news], self.now._replace(news=())
                for each in sorted(news, key=lambda x: isinstance(x, Aside) and x.can_wait):
                    self.say(*self.shown(each))
                is_run = sum(isinstance(each, Advised) for each in news) > 1
                if is_run and self.strategy.is_searched and self.session.is_new(EARLIER):
                    self.say(dim(EARLIER))
                self.ask(awaited.prompt, self.hear, self.keywords)
        except (Done, KeyboardInterrupt) as end:
            self.session.interrupted = isinstance(end, KeyboardInterrupt)
            moves = [
                {"decision": self.game.address(decision), "move": self.game.name(option)}
                for decision, option in self.now.moves
            ]
        return Result({"moves": moves, "transcript": self.transcript})

    def shown(self, news: News) -> Iterator[Block]:
        match news:
            case str():
                yield news
            case Heading(text, stands_apart):
                yield from ("", bold(text)) if stands_apart else [bold(text)]
            case Aside(text):
                yield dim(text)
            case Alternatives(descriptions):
                rows = [[f"  {number}", text] for number, text in enumerate(descriptions, 1)]
                yield from ("Which of these is it?", Table((), rows, "<"))
            case Advised():
                yield from self.advice(news)

    def advice(self, advised: Advised) -> Iterator[Block]:
        (place, decision, move, mix, is_adapted, _), adapter = advised, self.adviser.adapter
        yield Styled(f"Your move: {self.game.spoken(decision, move)}", "bold reverse green")
        if 1 < len(mix) < 20 and not self.presenter.explains_searches:
            yield dim(f"drawn from {Display(self.game).mix(decision, mix)}")
        if adapter and is_adapted:
            whom = listing(adapter.suspects() or ["the table"], "and")
            yield Styled(f"Adapted to {whom}; 'why' says how.", "yellow")
        elif self.strategy.is_searched:
            if finding_at(self.strategy, place, decision).is_blind:
                yield Styled(BLIND, "yellow")
        elif not self.is_practical and (
            remark := self.presenter.off_path(self.session.strategy, decision, place)
        ):
            yield Styled(remark, "yellow")

    def keep_record(self) -> None:
        """Make the record match the finished rounds, taking back any that were undone."""
        record, finished = self.session.record, self.now.rounds[:-1]
        if tuple(round for round, _ in self.recorded) == finished:
            return
        while tuple(round for round, _ in self.recorded) != finished[: len(self.recorded)]:
            record.take_back(self.recorded.pop()[1])
        for round in finished[len(self.recorded) :]:
            self.recorded.append((round, record.add(self.game, round)))
        self.write_log()

    def hear(self, words: Words) -> None:
        self.now = self.adviser.hear(self.now, words)

    def why(self, words: Words) -> None:
        words.end()
        if not (advice := self.now.advice):
            raise Illegal("there has been no advice yet; type what happened")
        is_general = self.strategy.is_searched and not self.presenter.explains_searches
        presenter = Presenter(self.game) if is_general else self.presenter
        found, move = advice.explanation(), advice.move
        if presenter.explains_searches and move in found.payoffs:  # it only names the first few
            found = found._replace(payoffs={move: found.payoffs[move]} | found.payoffs)
        self.say(" ".join(presenter.in_brief(advice.decision, found)))
        if self.adviser.adapter and advice.is_adapted:
            self.say(self.presenter.why_adapted(self.adviser.adapter))

    def undo(self, words: Words) -> None:
        words.end()
        self.now = self.adviser.undo(self.now)

    def instead(self, words: Words) -> None:
        now, adviser = self.now, self.adviser
        while words.rest[1:] and words.accept("earlier", "the move before, of several in a row"):
            now = adviser.before_the_last(now)
        option = self.presenter.read_move(adviser.last_decision(now), words, "what you did")
        self.now = adviser.instead(now, option)

    def seat(self, words: Words) -> None:
        name = words.choose("player", dict.fromkeys(self.game.players, "take this seat"))
        words.end()
        self.sit(self.game.players.index(name))

"""`advise` at the prompt: it reads the reports, shows the news, and keeps the record."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from analysis.learning.observations import ObservedRound
from analysis.searched import BLIND, finding_at
from dialogues.advising import Adviser, Snapshot
from dialogues.follower import Follower
from dialogues.news import Advised, Alternatives, Aside, Heading, News
from dialogues.seating import Notes, Reseating, SeatedFollower, order_in_words, read_reseating
from games.variants import varied
from model.errors import Illegal, MiaError, listing
from model.strategy import Strategy
from model.words import Words, quote
from repl import bookmarks
from repl.dialogues.dialogue import Dialogue, Done, Keyword
from repl.display import Display
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Block, Styled, Table, bold, dim
from repl.work import Work

UNKEPT = "'resume' will not find this evening once you leave the shell"
EARLIER = "If you did not make the first of these moves, type 'instead earlier MOVE'."


class Stretch(NamedTuple):
    """The advice under one seating."""

    adviser: Adviser
    now: Snapshot
    recorded: list[tuple[ObservedRound, dict[str, Any]]]
    work: Work


class Advice(Dialogue):
    def __init__(self, session: Session, player: int, replying: str, adapting: bool) -> None:
        """`replying` is `reply`, `practical` or empty."""
        super().__init__(session, player)
        self.replying = replying
        self.is_practical = replying == "practical"
        self.adapting = adapting
        self.is_plain = not (replying or adapting)
        has_better = session.coach.has_practical and not session.plays_by_search
        if self.is_plain and len(self.game.players) > 2 and has_better:
            name = quote(self.game.players[player])
            session.note(f"Against people, 'advise {name} practical' is the better choice.")
        self.stretches: list[Stretch] = []  # before this one
        self.bookmark: bookmarks.Bookmark | None = None  # as last kept
        self.keywords = {
            "why": Keyword("the reasons for the last advice", self.why),
            "undo": Keyword("take back what you typed last", self.undo),
            "instead": Keyword("you made another move than advised", self.instead),
            "seat": Keyword("start afresh in another seat", self.seat),
            **self.commands(),
        }

    @property
    def strategy(self) -> Strategy:
        return self.adviser.strategy

    def sit(self, player: int, joining: Any = None, notes: Notes | None = None) -> "Advice":
        """Start on the session's game, or go on from the notes of an evening."""
        session, follower = self.session, self.session.presenter.follower(player)
        if self.replying:
            strategy = session.practical if self.is_practical else session.reply
        else:  # nobody waits for a long solve in the middle of an evening
            strategy = (session.quick_strategy if notes else session.strategy).anew(session.random)
        adapter = session.adapter(player, self.is_practical) if self.adapting else None
        follower.curious = bool(adapter or session.record.path)
        earlier = session.rounds() if adapter else []
        adviser = Adviser(follower, strategy, session.random, self.is_plain, adapter, earlier)
        now = adviser.resume(notes) if notes else adviser.begin(joining)
        self.go_on_with(Stretch(adviser, now, [], session.work))
        return self

    def go_on_with(self, stretch: Stretch) -> None:
        self.adviser, self.now, self.recorded, self.session.work = stretch
        self.game, self.presenter = self.session.game, self.session.presenter
        self.player = self.adviser.follower.player
        self.help = f"{self.adviser.follower.help} 'why' explains."

    def run(self) -> Result:
        self.transcript = []
        self.say(dim(Follower.help), dim("'why' explains the last advice."))
        self.say(*self.session.caveats(repeating=False))
        if self.is_plain:
            self.warn_if_changed("This advice")
        try:
            while True:
                self.session.under_way = self.game, self.now.state
                awaited = self.adviser.awaited(self.now)
                news, self.now = [*self.now.news, *awaited.news], self.now._replace(news=())
                for each in sorted(news, key=lambda x: isinstance(x, Aside) and x.can_wait):
                    self.say(*self.shown(each))
                is_run = sum(isinstance(each, Advised) for each in news) > 1
                if is_run and self.strategy.is_searched and self.session.is_new(EARLIER):
                    self.say(dim(EARLIER))
                self.ask(awaited.prompt, self.hear, self.keywords)
                self.session.advice = self  # only now, so that a false start loses nothing
                self.keep_record()
        except (Done, KeyboardInterrupt) as end:
            self.session.interrupted = isinstance(end, KeyboardInterrupt)
        stretches = (
            *((x.adviser.follower.game, x.now) for x in self.stretches),
            (self.game, self.now),
        )
        moves = [
            {"decision": game.address(decision), "move": game.name(option)}
            for game, now in stretches
            for decision, option in now.moves
        ]
        return Result({"moves": moves, "transcript": self.transcript})

    def run_again(self) -> Result:
        if isinstance(follower := self.adviser.follower, SeatedFollower):
            notes = follower.written_down(self.now.state)
            self.now = self.now._replace(news=(*follower.step(follower.read_back, notes).news,))
            follower.curious |= bool(self.session.record.path)
        self.session.using(self.strategy)
        return self.run()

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
            concerned = self.presenter.concerned(place, decision)
            whom = listing(
                [x for x in adapter.suspects() if x in concerned] or ["the table"], "and"
            )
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
        while tuple(round for round, _ in self.recorded) != finished[: len(self.recorded)]:
            record.take_back(self.recorded.pop()[1])
        for round in finished[len(self.recorded) :]:
            self.recorded.append((round, record.add(self.game, round)))
        self.keep_bookmark()
        self.write_log()

    def keep_bookmark(self) -> None:
        follower, record, recipe = self.adviser.follower, self.session.record, self.game.recipe
        if not isinstance(follower, SeatedFollower):
            return
        words = recipe.typed
        if recipe.source and recipe.source.path:
            words[1] = str(recipe.source.path.absolute())
        mode = [word for word in (self.replying, "adapt" * self.adapting) if word]
        me, state = self.game.players[self.player], follower.written_down(self.now.state)
        bookmark: bookmarks.Bookmark = {"game": words, "as": me, "mode": mode, "state": state}
        if bookmark == self.bookmark:
            return
        record.mark(bookmark)
        self.bookmark = bookmark
        try:
            bookmarks.keep(bookmark | {"log": record.path and str(record.path)})
        except MiaError as error:
            if self.session.is_new(UNKEPT):
                self.session.note(f"{UNKEPT}: {error}.")

    def hear(self, words: Words) -> None:
        follower = self.adviser.follower
        if isinstance(follower, SeatedFollower) and not words.probing:
            notes = follower.written_down(self.now.state)
            if seats := read_reseating(
                self.game, self.player, words.rest, notes["gone"], follower.fresh
            ):
                self.reseat(
                    seats, follower.options_for(seats.names), follower.with_newcomer(notes, seats)
                )
                return
        self.now = self.adviser.hear(self.now, words)

    def reseat(self, seats: Reseating, options: Mapping[str, object], notes: Notes) -> None:
        session, me = self.session, self.game.players[self.player]
        before = Stretch(self.adviser, self.now, self.recorded, session.work)
        earlier = [*session.earlier]
        try:
            if list(seats.names) != list(self.game.players):
                session.reseat(varied(self.game.recipe, options))
            self.sit(seats.names.index(me), notes=notes)
        except BaseException:
            session.work, session.earlier = before.work, earlier
            raise
        self.stretches.append(before)
        order = order_in_words([name for name in seats.names if name not in notes["gone"]], me)
        self.now = self.now._replace(news=(order, *self.now.news))
        self.say(*session.caveats(repeating=False))

    def why(self, words: Words) -> None:
        words.end()
        if not (advice := self.now.advice):
            raise Illegal("there has been no advice yet; type what happened")
        self.say(self.reasons(advice.decision, advice.explanation(), advice.move, self.strategy))
        if self.adviser.adapter and advice.is_adapted:
            concerned = self.presenter.concerned(advice.place, advice.decision)
            self.say(self.presenter.why_adapted(self.adviser.adapter, concerned))

    def undo(self, words: Words) -> None:
        words.end()
        if self.stretches and not self.now.before_line:
            self.go_on_with(self.stretches.pop())
            order = order_in_words(self.game.players, self.game.players[self.player])
            self.now = self.now._replace(news=(Aside(f"Taken back. {order}"),))
        else:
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
        self.sit(self.game.players.index(name)).stretches.clear()

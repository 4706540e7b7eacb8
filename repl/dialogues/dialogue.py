"""A dialogue inside a command: questions that are asked until they get a legal answer."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

from analysis.explain import Explanation
from model.errors import MiaError, closest
from model.layer import Decision, Option
from model.strategy import Strategy
from model.words import Quoted, Words
from repl.presenters.plain import Presenter
from repl.registry import COMMANDS, Command
from repl.session import Session
from repl.terminal.layout import Block, Picture, unwrapped

T = TypeVar("T")


class Done(Exception):
    """The user has left the dialogue."""


class Keyword(NamedTuple):
    about: str
    run: Callable[[Words], object]  # reads the words after it, calls `end()`, and only then acts


class Dialogue:
    help: str

    def __init__(self, session: Session, player: int) -> None:
        self.session, self.game, self.player = session, session.game, player
        self.presenter = session.presenter
        self.transcript: list[str] = []
        if session.record.path and not self.game.is_listed:
            session.note("This game is not listed, so its rounds stay out of the log.")
        self.way_out = " ('done' leaves)"  # said with the first error

    def say(self, *blocks: Block) -> None:
        self.session.show(*blocks)
        for block in blocks:
            if not isinstance(block, Picture):
                self.transcript += unwrapped(block)

    def commands(self) -> dict[str, Keyword]:
        """Those of the shell's that this game also takes in mid-play."""

        def run(command: Command, words: Words) -> None:
            self.say(*command.run(self.session, words).blocks)

        found = map(COMMANDS.__getitem__, self.presenter.commands_in_play)
        return {each.name: Keyword(each.summary, partial(run, each)) for each in found}

    def reasons(self, at: Decision, found: Explanation, move: Option, strategy: Strategy) -> str:
        is_general = strategy.is_searched and not self.presenter.explains_searches
        presenter = Presenter(self.game) if is_general else self.presenter
        if presenter.explains_searches and move in found.payoffs:  # it only names the first few
            found = found._replace(payoffs={move: found.payoffs[move]} | found.payoffs)
        return " ".join(presenter.in_brief(at, found))

    def write_log(self) -> None:
        """At the prompt a log that cannot be written does not end the game."""
        record = self.session.record
        try:
            if record.write():
                self.session.note(f"The log was moved or removed, so {record.path} starts anew.")
        except MiaError as error:
            if not self.session.interactive:
                raise
            kept = "The rounds are kept, and 'log PATH' writes them elsewhere."
            self.session.screen.line(f"error: {error}. {kept}", "red")

    def warn_if_changed(self, what: str) -> None:
        if self.session.is_changed_for(self.player):
            self.session.note(
                f"{what} follows a changed strategy, not perfect play; 'solve' restores that."
            )

    def ask(
        self, prompt: str, read: Callable[[Words], T], keywords: Mapping[str, Keyword]
    ) -> T | None:
        """The answer, or None after a keyword. A word that is also a legal answer is the answer.

        At the prompt a bad answer is asked again; in a script it is an error like any other.
        """
        keywords = {
            **keywords,
            "done": Keyword("back to the shell", self._leave),
            "help": Keyword("what can be typed", self._explain),
        }

        def reader(words: Words) -> T | None:
            words.offer((word, keyword.about) for word, keyword in keywords.items())
            first, *rest = words.rest or [""]
            word = {"exit": "done", "quit": "done", "?": "help"}.get(first, first.casefold())
            is_keyword = word in keywords and not isinstance(first, Quoted)
            if not is_keyword:
                return read(words)
            if not words.probing:
                with suppress(MiaError):
                    return read(words)
            words.rest = rest
            keywords[word].run(words)
            return None

        while True:
            typed = None
            try:
                typed = self.session.next_words(f"{prompt}> ", reader)
                if typed is None:
                    raise Done
                if not self.session.interactive:
                    self.say(f"{prompt}> {' '.join(typed)}")
                return reader(Words(typed))
            except MiaError as error:
                if not self.session.interactive:
                    raise
                self.session.pending.clear()
                line = " ".join(typed or ())
                has_a_hint = (
                    "did you mean" in str(error) or line.partition(" ")[0].casefold() in keywords
                )
                meant = not has_a_hint and closest(line, keywords)
                remark = f" (or did you mean '{meant}'?)" if meant else self.way_out
                self.session.screen.line(f"error: {error}{remark}", "red")
                self.way_out = ""

    def _leave(self, words: Words) -> None:
        words.rest.clear()
        words.end()
        raise Done

    def _explain(self, words: Words) -> None:
        words.end()
        self.say(self.help)

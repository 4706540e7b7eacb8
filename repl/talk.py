"""A conversation inside a command: questions that are asked until they get a legal answer."""

from collections.abc import Callable
from typing import TypeVar

from model.errors import MiaError
from model.layer import Decision, Option
from model.numbers import Q
from model.words import Words
from repl.layout import Block, Picture, lay_out
from repl.session import Session

T = TypeVar("T")


class Done(Exception):
    """The user has left the conversation."""


class Talk:
    help: str

    def __init__(self, session: Session, player: int) -> None:
        self.session, self.game, self.player = session, session.game, player
        self.transcript: list[str] = []

    def say(self, *blocks: Block) -> None:
        self.session.show(*blocks)
        for block in blocks:
            if not isinstance(block, Picture):
                self.transcript += (
                    "".join(text for text, _ in line) for line in lay_out(block, 10**4)
                )

    def result(self, won: Q) -> str:
        if not self.game.chances:
            return f"You get {won}."
        return "You win." if won == 1 else "You lose." if won == 0 else "It never ends: a draw."

    def ask(self, prompt: str, read: Callable[[Words], T]) -> T:
        """At the prompt a bad answer is asked again; in a script it is an error like any other."""

        def reader(words: Words) -> T:
            if words.accept("done", "back to the shell") or words.rest in (["exit"], ["quit"]):
                words.rest.clear()
                words.end()
                raise Done
            return read(words)

        while True:
            try:
                typed = self.session.next_words(f"{prompt}> ", reader)
                if typed is None:
                    raise Done
                if not self.session.interactive:
                    self.say(f"{prompt}> {' '.join(typed)}")
                if typed not in (["help"], ["?"]):
                    return reader(Words(typed))
                self.say(self.help)
            except MiaError as error:
                if not self.session.interactive:
                    raise
                self.session.pending.clear()
                self.session.screen.line(f"error: {error} ('done' leaves)", "red")

    def read_move(self, decision: Decision, words: Words, about: str) -> Option:
        """A legal move, which may be typed without quotes even if it has several words."""
        options = self.game.layer(decision.layer).options(decision.slot)[:2000]
        first = words.take("the move", ((self.game.spoken(decision, o), about) for o in options))
        text, words.rest = " ".join([first, *words.rest]), []
        words.end()
        return self.game.read_option(decision, text)

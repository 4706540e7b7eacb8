"""What the shell remembers between commands, and how a command talks to the user."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

from games.catalogue import read_file
from model.errors import Illegal, Invalid, TooLarge
from model.game import Game
from model.strategy import Strategy
from model.words import Words, split
from repl.layout import Block, dim
from repl.screen import Screen
from solve import solve
from verify import Report, verify

Reader = Callable[[Words], object]  # reads one line of input; also yields its completions
Input = Callable[[str, Reader], str | None]  # given a prompt, the next line, or None at the end


class Work(NamedTuple):
    """All that `undo` restores. It is replaced whole, so an error or Ctrl-C loses nothing."""

    game: Game | None = None
    strategy: Strategy | None = None
    origin: str = "unsolved"  # or solved, loaded, changed
    report: Report | None = None  # from the last `verify` of this strategy
    saved: bool = True


class Session:
    def __init__(self, screen: Screen, input: Input, as_json: bool, seed: int | None) -> None:
        self.screen, self.input, self.as_json = screen, input, as_json
        self.interactive = False
        self.random = Random(seed)
        self.work = Work()
        self.earlier: list[Work] = []
        self.pending: deque[list[str]] = deque()  # commands left on the current line
        self.history: Callable[[], list[str]] = list
        self.notes: list[str] = []  # for the JSON of the current command
        self.used_rounded = False  # whether the current command drew on a rounded strategy
        self.exploitable = False  # whether any `verify` has said so
        self._equilibrium: Strategy | None = None
        self._reply: tuple[Strategy, Strategy] | None = None  # a strategy and its best reply

    @property
    def game(self) -> Game:
        if self.work.game is None:
            raise Illegal("no game is loaded; start with 'load game mia'")
        return self.work.game

    @property
    def strategy(self) -> Strategy:
        if self.work.strategy is None:
            self.work = Work(self.game, self.equilibrium, "solved", saved=False)
            self.note("The game was not solved yet, so it is solved first.")
        assert self.work.strategy
        self.used_rounded |= self.work.strategy.rounded
        return self.work.strategy

    @property
    def equilibrium(self) -> Strategy:
        if self._equilibrium is None or self._equilibrium.game is not self.game:
            self._equilibrium = solve(self.game)
        return self._equilibrium

    @property
    def report(self) -> Report:
        strategy = self.strategy
        return self.work.report or verify(self.game, strategy)

    @property
    def reply(self) -> Strategy:
        from analysis.replies import best_reply

        if self._reply is None or self._reply[0] is not self.strategy:
            self.game.afford("a best reply", every_option=True)
            self._reply = self.strategy, best_reply(self.strategy, self.report, self.equilibrium)
        return self._reply[1]

    def load(self, work: Work) -> None:
        at_risk = self.work.origin == "changed" and not self.work.saved
        self.work, self.earlier = work, [self.work] * at_risk
        if at_risk:
            self.note("Your changes to the last game were not stored; 'undo' goes back to them.")

    def change(self, strategy: Strategy, origin: str) -> None:
        if self.work.strategy is not strategy:
            self.earlier += [self.work] * (self.work.strategy is not None)
            self.work = Work(self.game, strategy, origin, saved=False)

    def target(self, path: str) -> str:
        """A path to write to, unless it is the very file that the game came from."""
        source = self.game.recipe.source
        if source and Path(path).name == source.name:
            with suppress(Invalid, TooLarge):
                if read_file(path) == source:
                    raise Illegal(f"the game was loaded from {source.name}; write to another file")
        return path

    def status(self) -> list[str]:
        game, strategy, origin, report, saved = self.work
        if game is None:
            return ["no game", "try: load game mia"]
        if strategy is None:
            return [game.title, origin]
        verdict = f"verified: {report.verdict}" if report else "not verified"
        return [
            game.title,
            origin + ", rounded" * strategy.rounded,
            verdict,
            "saved" if saved else "unsaved",
        ]

    def show(self, *blocks: Block) -> None:
        if not self.as_json:
            self.screen.show(*blocks)

    def ignore_changes(self) -> None:
        if self.work.origin == "changed":
            self.note("This shows the equilibrium, not your changes to it.")

    def note(self, text: str) -> None:
        self.notes.append(text)
        self.show(dim(text))

    def next_words(self, prompt: str, reader: Reader) -> list[str] | None:
        """The next command, from the current line or else from a new one."""
        while not self.pending:
            if (line := self.input(prompt, reader)) is None:
                return None
            self.pending.extend(split(line))
        return self.pending.popleft()

"""What the shell remembers between commands, and how a command talks to the user."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from random import Random
from time import monotonic
from typing import TYPE_CHECKING, Any

from analysis import COACHES
from analysis.replies import Reply
from formats.files import check_writable, same_file
from games.variants import has_changed
from model.errors import Illegal, TooLarge
from model.game import Game
from model.layer import Layer, Values
from model.limits import Need
from model.numbers import ZERO, Q
from model.numerals import counted
from model.strategy import Strategy
from model.words import Words, plain, split
from repl.display import Display
from repl.footing import Footing
from repl.presenters import presenter_for
from repl.presenters.plain import Presenter
from repl.terminal.layout import Block, dim
from repl.terminal.screen import Screen
from repl.work import Work
from solve import solve
from verify import Report, values_of, verify

if TYPE_CHECKING:
    from analysis.coach import Coach
    from analysis.learning.adapting import Adapter
    from analysis.learning.learner import HabitModel
    from analysis.learning.observations import ObservedRound
    from analysis.learning.review import Review
    from repl.record import Record

LONG_SOLVE = 10  # seconds
BY_SEARCH = "This game is too large to prove at once, so it is played by search"

Reader = Callable[[Words], object]  # reads one line of input; also yields its completions
Input = Callable[[str, Reader], str | None]  # given a prompt, the next line, or None at the end


class Session:
    def __init__(self, screen: Screen, input: Input, as_json: bool, seed: int | None) -> None:
        self.screen, self.input, self.as_json = screen, input, as_json
        self.interactive = False
        self.script: Path | None = None
        self.random = Random(seed)
        self.work = Work()
        self.earlier: list[Work] = []
        self.pending: deque[list[str]] = deque()  # commands left on the current line
        self.history: Callable[[], list[str]] = list
        self.notes: list[str] = []  # for the JSON of the current command
        self.footing = Footing()  # of the current command
        self._told: dict[str, Game | None] = {}  # for each caveat, the game that last got it
        self.interrupted = False  # whether Ctrl-C cut the current command short
        self.exploitable = False  # whether any `verify` has said so
        self._solution: Strategy | None = None
        self._is_plain = True  # whether that was found without pick= or within=
        self._took_long = False
        self._report: tuple[Strategy, Report] | None = None
        self._reply: Reply | None = None
        self._habits: HabitModel | None = None
        self.advice: Any = None  # the last `advise`, for `resume`
        self.under_way: tuple[Game, Any] | None = None  # where the last dialogue has got to

    @property
    def game(self) -> Game:
        if self.work.game is None:
            raise Illegal("no game is loaded; start with 'load game mia'")
        return self.work.game

    @property
    def presenter(self) -> Presenter:
        return presenter_for(self.game)

    @cached_property
    def _coach(self) -> "Callable[[Game], Coach]":
        return lru_cache(1)(lambda game: COACHES[game](game, lambda: self.equilibrium))

    @property
    def coach(self) -> "Coach":
        return self._coach(self.game)

    def read_display(self, words: Words) -> Display:
        exact = words.flag("exact", "show fractions")
        return Display(self.game, exact, lambda: not self.footing.is_exact)

    def begin_command(self) -> None:
        self.notes, self.footing, self.interrupted = [], Footing(), False

    def using(self, strategy: Strategy) -> Strategy:
        """Note what a command's result rests on."""
        self.footing.add(strategy)
        return strategy

    def list_game(self, doing: str) -> None:
        """Go on with the listed game, for a command that needs every decision."""
        self.game.afford(doing, Need.SOLVING)
        if self.work.strategy:
            self.game.afford(doing)
        self.work = self.work._replace(game=self.game.listed())

    def list_if_fair(self, words: Words) -> None:
        """For a command that gives a proved answer if it can, and else an estimate."""
        if not (words.probing or self.work.strategy) and self.game.affords(Need.UNASKED):
            with suppress(TooLarge):
                self.list_game("listing a game")

    @property
    def is_solvable(self) -> bool:
        """Whether a command that needs a strategy solves the game as it is now."""
        return self.game.is_listed and self.game.affords(Need.SOLVING)

    @property
    def plays_by_search(self) -> bool:
        """This never solves the game."""
        if self.work.strategy:
            return self.work.strategy.is_searched
        return not self.is_solvable and self.coach.equilibrium.is_searched

    @property
    def strategy(self) -> Strategy:
        if self.work.strategy is None:
            if not self.is_solvable:
                return self.quick_strategy
            self.change(self.solution, "solved")
            self.note("The game was not solved yet, so it is solved first.")
        assert self.work.strategy
        return self.using(self.work.strategy)

    @property
    def quick_strategy(self) -> Strategy:
        """Like `strategy`, but an estimate if the game is unsolved and slow to solve."""
        if self.work.strategy is not None or self.game.is_quick:
            return self.strategy
        if (strategy := self.using(self.coach.equilibrium)).is_searched and self.is_new(BY_SEARCH):
            self.note(BY_SEARCH + ("; 'solve' tries." if self.game.affords(Need.SOLVING) else "."))
        return strategy

    @property
    def practical(self) -> Strategy:
        strategy, self.footing.people = self.using(self.coach.practical), True
        for note in self.coach.about_practical():
            if note not in self.notes:
                self.note(note)
        return strategy

    @property
    def solution(self) -> Strategy:
        """What `solve` last returned for this game. The game is solved now if need be."""
        if self._solution is None or self._solution.game is not self.game.listed():
            return self._solved()
        return self._solution

    def _solved(self, pick: int | None = None, within: Q = ZERO) -> Strategy:
        start = monotonic()
        self._solution, self._is_plain = solve(self.game, pick, within), not (pick or within)
        self._took_long = monotonic() - start > LONG_SOLVE
        return self._solution

    def solve(self, pick: int | None = None, within: Q = ZERO) -> None:
        is_known = self._is_plain and not (pick or within)
        self.change(self.solution if is_known else self._solved(pick, within), "solved")

    @property
    def equilibrium(self) -> Strategy:
        """An equilibrium; the current strategy, if that is known to be one."""
        if (known := self.work.strategy) and known.is_as_solved and not known.is_searched:
            return self.strategy
        return (
            self.solution if self.game.affords(Need.SOLVING) else self.using(self.coach.equilibrium)
        )

    def values_after(self, layer: Layer) -> Values:
        """The values of the layers that can follow this one. Without any, nothing is solved."""
        return (
            values_of(self.strategy) if self.game.count > 1 or self.game.loop_of(layer.key) else {}
        )

    @property
    def report(self) -> Report:
        strategy = self.strategy
        if self._report is None or self._report[0] is not strategy:
            self._report = strategy, self.work.report or verify(self.game, strategy)
        return self._report[1]

    @property
    def reply(self) -> Reply:
        self.game.afford("a best reply", Need.OPTIONS)
        if self._reply is None or self._reply.others is not self.strategy:
            self._reply = Reply(self.strategy, self.report, self.equilibrium)
        return self._reply

    @cached_property
    def record(self) -> "Record":
        from repl.record import Record

        return Record()

    @property
    def habits(self) -> "HabitModel":
        from analysis.learning.learner import HabitModel

        self.game.afford("learning habits", Need.OPTIONS)
        is_at_hand = self.work.strategy is not None and self.game.affords(Need.SOLVING)
        baseline = self.using(self.equilibrium if is_at_hand else self.coach.baseline)
        if self._habits is None or self._habits.equilibrium is not baseline:
            self._habits = HabitModel(baseline)
        return self._habits

    def adapter(self, player: int, practical: bool = False) -> "Adapter":
        own = self.coach.own_adapter(player, practical)
        return own or self.coach.adapter(self.habits, player, practical)

    def rounds(self) -> "list[ObservedRound]":
        return self.record.rounds(self.coach)

    def review(self, player: int) -> tuple["Review", int]:
        """The review of a player, and the number of recorded rounds that it draws on."""
        from analysis.learning.learner import Learner
        from analysis.learning.review import Review

        learner, name = Learner(self.habits, drift=0), self.game.players[player]
        rounds = [
            round
            for round in self.rounds()
            if any(plain(name) == plain(who) for each in round for _, who in each.seats())
        ]
        learner.learn(observation for round in rounds for observation in round)
        return Review(learner, name), len(rounds)

    def load(self, work: Work) -> None:
        """Switch to other work. The undo stack is kept only as far as its last entry at risk."""
        kept = [*self.earlier, self.work]
        while kept and not kept[-1].at_risk:
            kept.pop()
        if self.work.at_risk:
            what = "Your changes to" if self.work.origin == "changed" else "The solved moves of"
            self.note(f"{what} the last game were not stored; 'undo' goes back to them.")
        self.work, self.earlier = work, kept

    def vary(self, game: Game) -> None:
        if self.work.origin == "changed":
            self.note("Your changes to the strategy are set aside; 'undo' goes back to them.")
        self.earlier.append(self.work)
        self.work = Work(game, saves=self.work.saves)

    def reseat(self, game: Game) -> None:
        """Go on with other players. What was solved is kept, if they are as many."""
        solution = self._solution if self._solution and self._solution.game is self.game else None
        was_solved = self.work.strategy is not None
        self._told = {text: game for text, told in self._told.items() if told is self.game}
        self.vary(game)
        if solution and solution.game.identity() == game.identity():
            self._solution = solution.renamed(game)
            if was_solved:
                self.change(self._solution, "solved")

    def check_the_file(self) -> None:
        source = self.work.game and self.work.game.recipe.source
        if not source or not source.path or source.path.is_fifo():
            return
        if has_changed(source.path, source.checksum):
            self.note(f"{source.name} has changed since it was loaded; 'reload' reads it again.")

    def caveats(self, repeating: bool = True) -> list[Block]:
        """Warnings that the current command's result is rounded, bounded or estimated.

        Without `repeating`, those that were already given for this game are left out.
        """
        texts = self.footing.caveats()
        untold = [text for text in texts if self.is_new(text)]
        return list(map(dim, texts if repeating else untold))

    def is_new(self, text: str) -> bool:
        """Whether something has yet to be said of this game. From now on it counts as said."""
        told, self._told[text] = self._told.get(text), self.work.game
        return told is not self.work.game

    def note_blind_moves(self, count: int) -> None:
        if count:
            why = "as the search found no state that fitted all that its player had seen"
            self.note(f"Random play stood in for {counted(count, 'move')}, {why}.")

    def change(self, strategy: Strategy, origin: str) -> None:
        old = self.work
        if old.strategy is strategy:
            return
        if old.strategy is not None:
            self.earlier.append(old._replace(built_on=origin == "changed"))
        took_long = origin == "solved" and self._took_long
        self.work = Work(strategy.game, strategy, origin, None, False, took_long, saves=old.saves)
        if took_long:
            self.note("That took a while; 'store file PATH' keeps the result.")

    def undo(self) -> None:
        if not self.earlier:
            raise Illegal("there is nothing to undo; 'set' changes the strategy")
        old = self.earlier.pop()
        saves = self.work.saves if old.game is self.work.game else old.saves
        self.work = old._replace(built_on=False, saves=saves)

    def at_risk(self) -> str | None:
        """A warning, if leaving now would lose work."""
        for work in self.work, *reversed(self.earlier):
            if work.at_risk and work.game:
                what = "Your changes to" if work.origin == "changed" else "The solved moves of"
                how = "'store file PATH' keeps" if work is self.work else "'undo' goes back to"
                return f"{what} {work.game.title} are not stored; {how} them."
        return None

    def target(self, path: str, *, storing: bool = False) -> str:
        """Return a path to write to, or refuse it if it is the game's file, save, log or script."""
        check_writable(path)
        source = self.game.recipe.source
        if source and source.path and same_file(path, source.path):
            raise Illegal(f"the game was loaded from {source.name}; write to another file")
        if source and not source.path and not has_changed(Path(path).expanduser(), source.checksum):
            # A save knows its game's file only by its content.
            raise Illegal(f"the game came from {source.name}; write to another file")
        if not storing and any(same_file(path, save) for save in self.work.saves):
            raise Illegal(f"{path} is this game's save; write to another file")
        if self.record.path and same_file(path, self.record.path):
            raise Illegal(f"{path} is the open log; write to another file")
        if self.script and same_file(path, self.script):
            raise Illegal(f"{path} is the script that is running; write to another file")
        return path

    def status(self) -> list[str]:
        return self.work.status()

    def show(self, *blocks: Block) -> None:
        if not self.as_json:
            self.screen.show(*blocks)

    def note(self, text: str) -> None:
        self.notes.append(text)
        self.show(dim(text))

    def ignore_changes(self) -> None:
        if self.work.origin == "changed":
            what = "plain search" if self.footing.searched else "the equilibrium"
            self.note(f"This shows {what}, not your changes to it.")

    def is_changed_for(self, player: int) -> bool:
        """Whether a player's strategy was set by hand.

        A save of format 1 does not record that. It counts as changed if it is exploitable.
        """
        changed = self.quick_strategy.changed
        return self.report.verdict == "exploitable" if changed is None else player in changed

    def next_words(self, prompt: str, reader: Reader) -> list[str] | None:
        """The next command, from the current line or else from a new one."""
        while not self.pending:
            if (line := self.input(prompt, reader)) is None:
                return None
            self.pending.extend(split(line))
        return self.pending.popleft()

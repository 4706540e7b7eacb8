"""Playing against the computer, with an account of skill and luck."""

from typing import NamedTuple

from analysis.course import Dealer, Moment, seat_of, winnings
from analysis.replies import weigh
from mia import X0, Position
from model.layer import Decision, Option, Simultaneous, worth_to
from model.numbers import ZERO, Q, decimal
from model.words import Words
from repl.layout import Styled, Table, bold, dim
from repl.narration import narrate
from repl.registry import Result
from repl.session import Session
from repl.talk import Done, Talk
from repl.views import View
from verify import TOLERANCE

HINT, AUTO = object(), object()


class Move(NamedTuple):
    decision: Decision
    option: Option
    best: Option
    cost: Q


class Play(Talk):
    help = "Type a move, or: hint, auto, done. Tab lists the moves."

    def __init__(self, session: Session, player: int) -> None:
        super().__init__(session, player)
        self.game.afford("playing")
        self.strategy, self.bests = session.strategy, session.report.bests
        self.dealer = Dealer(self.strategy, session.random)
        self.moves: list[Move] = []
        self.reviewed = self.counted = 0  # moves shown so far, and moves in finished games
        self.games, self.score = 0, ZERO

    def run(self) -> Result:
        name = self.game.players[self.player]
        self.say(dim(f"You are {name}. {self.help}"))
        try:
            while True:
                self.play_game()
        except (Done, KeyboardInterrupt):
            self.review()
        return self.summary()

    def play_game(self) -> None:
        self.say("", bold(f"Game {self.games + 1}"))
        for moment in self.dealer.deal(self.choose):
            if moment.onward != moment.place or self.has_choice(moment):
                self.say(*narrate(self.game, moment, self.player))
            key = moment.onward and moment.onward.layer
            if moment.onward and isinstance(key, Position) and key.previous == X0 and key.lives:
                self.review()
                seat = seat_of(self.game, moment.onward, self.player)
                self.say("", bold(f"Lives: yours {key.lives[seat]}, theirs {key.lives[1 - seat]}"))
        assert moment.onward
        won = winnings(self.game, moment.onward)[self.player]
        self.games, self.score = self.games + 1, self.score + won
        self.review()
        tally = f"Score: {self.score} in {self.games} game{'s' * (self.games > 1)}."
        self.say(Styled(f"{self.result(won)} {tally}", "bold green" if won > 0 else "bold red"))
        idle, self.counted = self.counted == len(self.moves), len(self.moves)
        if idle:  # or a seat that never has a choice would play on for ever
            self.ask("no choice of yours came up; 'go' plays on", self.read_go)

    def read_go(self, words: Words) -> None:
        words.choose("answer", {"go": "play another game", "auto": "the same"})
        words.end()

    def has_choice(self, moment: Moment) -> bool:
        layer, seat = moment.layer, seat_of(self.game, moment.place, self.player)
        return any(layer.seat(s) == seat and len(layer.options(s)) > 1 for s in range(layer.size))

    def choose(self, decision: Decision, player: int) -> Option | None:
        layer = self.game.layer(decision.layer)
        if player != self.player or len(layer.options(decision.slot)) == 1:
            return None

        def read(words: Words) -> object:
            for word, about, meaning in (
                ("hint", "what the strategy does", HINT),
                ("auto", "let it choose", AUTO),
            ):
                if words.accept(word, about):
                    words.end()
                    return meaning
            return self.read_move(decision, words, "a legal move")

        self.say(self.game.question(decision))
        while (option := self.ask("play", read)) is HINT:
            self.say(*View(self.game).bars(decision, self.strategy[decision]))
        option = self.dealer.move(decision) if option is AUTO else option
        payoffs = self.payoffs(decision)
        best = max(self.strategy[decision], key=payoffs.__getitem__)  # the usual move, on a tie
        if max(payoffs.values()) - payoffs[best] > TOLERANCE:
            best = max(payoffs, key=payoffs.__getitem__)
        cost = max(payoffs.values()) - payoffs[option]
        self.moves.append(Move(decision, option, best, cost if cost > TOLERANCE else ZERO))
        return option

    def payoffs(self, decision: Decision) -> dict[Option, Q]:
        """What each option brings if it is chosen this once, and play is perfect from then on."""
        layer = self.game.layer(decision.layer)
        if isinstance(layer, Simultaneous):
            worth = worth_to(layer.seat(decision.slot), self.bests)
            return layer.expect(decision.slot, self.strategy.plans[layer.key], worth)
        return weigh(self.strategy, self.bests, decision).payoffs

    def review(self) -> None:
        game = self.game
        rows = [
            [
                game.address(at),
                game.spoken(at, option),
                game.amount(cost),
                game.spoken(at, best) * bool(cost),
            ]
            for at, option, best, cost in self.moves[self.reviewed :]
        ]
        self.reviewed = len(self.moves)
        if rows:
            self.say(Table(("your decision", "move", "cost", "better"), rows, "<<><"))

    def summary(self) -> Result:
        par = self.games * self.bests[self.game.start][self.player]
        skill = -sum((move.cost for move in self.moves[: self.counted]), ZERO)
        account = {
            "par": par,
            "skill": skill,
            "luck": self.score - par - skill,
            "score": self.score,
        }
        meanings = "what perfect play expects", "what your mistakes cost", "the rest", ""
        rows = [(name, decimal(x), dim(why)) for (name, x), why in zip(account.items(), meanings)]
        moves = [
            {"decision": self.game.address(at), "move": self.game.name(option), "cost": cost}
            for at, option, _, cost in self.moves
        ]
        data = {"games": self.games, **account, "moves": moves, "transcript": self.transcript}
        heading = bold(f"After {self.games} finished game{'s' * (self.games != 1)}")
        return Result(data, ["", heading, Table((), rows, "<><")] if self.games else [])

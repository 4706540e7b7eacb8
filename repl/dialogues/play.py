"""Playing against the computer, with an account of skill and luck."""

from typing import NamedTuple

from analysis.dealer import Dealer, Moment
from analysis.learning.adapting import Adapter
from analysis.learning.observations import Observation, observe
from analysis.learning.review import ENOUGH_ROUNDS
from analysis.replies import worth_at
from model.errors import TooLarge
from model.layer import Decision, Draw, Option, Place
from model.numbers import ZERO, Q
from model.numerals import counted, decimal
from model.sparse import copy_of
from model.words import Words
from proofs import evaluator
from repl.dialogues.dialogue import Dialogue, Done, Keyword
from repl.display import Display
from repl.presenters.reviews import changes, fit_in_words, price_in_words, why_adapted
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Block, Styled, Table, bold, dim
from verify import TOLERANCE, values_of, verify


class PricedMove(NamedTuple):
    decision: Decision
    option: Option
    best: Option
    cost: Q


class Play(Dialogue):
    help = "Type a move, or: hint, auto, done. Tab lists the moves."

    def __init__(self, session: Session, player: int, adapting: bool) -> None:
        super().__init__(session, player)
        self.game.afford("playing")
        self.strategy = mine = session.quick_strategy
        if adapting and (equilibrium := session.habits.equilibrium) is not mine:
            own = {player: mine.own.get(player, mine.plans)}  # only the user keeps any changes
            self.strategy = equilibrium.with_plans(equilibrium.plans, own)
        if self.strategy.estimated:
            self.bests = values_of(self.strategy)
        else:
            report = session.report if self.strategy is mine else verify(self.game, self.strategy)
            self.bests = report.bests
        self.dealer = Dealer(self.strategy, session.random)
        self.moves: list[PricedMove] = []
        self.reviewed = self.counted = 0  # moves shown so far, and moves in finished games
        self.games, self.score = 0, ZERO
        others = [who for who in range(len(self.game.players)) if adapting and who != player]
        self.adapters = {who: Adapter(session.habits, who) for who in others}
        self.round: list[Observation] = []  # as the user sees it
        self.departed: Adapter | None = None  # an adapter that left the equilibrium in this round

    def run(self) -> Result:
        self.say(dim(f"You are {self.game.players[self.player]}. {self.help}"))
        self.say(*self.session.caveats(repeating=False))
        try:
            while True:
                self.play_game()
        except (Done, KeyboardInterrupt) as end:
            self.session.interrupted = isinstance(end, KeyboardInterrupt)
            self.review()
        return self.summary()

    def play_game(self) -> None:
        self.say("", bold(f"Game {self.games + 1}"))
        for moment in self.dealer.deal(self.choose, self.player):
            if moment.onward != moment.place or self.has_choice(moment):
                self.say(*self.presenter.narrate(moment, self.player))
            if moment.onward:
                self.note(moment, moment.onward)
            if moment.onward and moment.onward.layer is not None:
                if self.player not in moment.onward.seating:
                    self.say("You are out.")
                    break
                if score := self.presenter.new_round(moment.onward, self.player):
                    self.review()
                    self.say("", bold(score))
        won = moment.won[self.player]
        self.games, self.score = self.games + 1, self.score + won
        self.review()
        tally = f"{self.game.result(won)} Score: {self.score} in {counted(self.games, 'game')}."
        self.say(Styled(tally, "bold green" if won > 0 else "bold red"))
        idle, self.counted = self.counted == len(self.moves), len(self.moves)
        while idle:  # or a seat that never has a choice would play on for ever
            idle = not self.ask("no choice of yours came up; 'go' plays on", self.read_go, {})

    def note(self, moment: Moment, onward: Place) -> None:
        game, (place, _, past, _, _) = self.game, moment
        names = tuple(map(self.name_on_record, place.seating))
        self.round.append(observe(game, place, past, self.player)._replace(players=names))
        for who, adapter in self.adapters.items():
            if who in place.seating:
                adapter.learner.learn([observe(game, place, past, who)])
        if onward.layer is None or game.starts_round(onward.layer):
            self.session.record.add(game, tuple(self.round))
            self.write_log()
            if self.departed:  # said only now, as it would give the computer's move away
                self.say(
                    Styled(
                        f"The computer left perfect play. {why_adapted(self.departed)}", "yellow"
                    )
                )
            self.round, self.departed = [], None

    def name_on_record(self, player: int) -> str:
        """What the computer does in a friend's seat says nothing about that friend."""
        name = self.game.players[player]
        return f"computer as {name}" if self.game.has_people and player != self.player else name

    def adapted(self, place: Place, decision: Decision, adapter: Adapter) -> Option | None:
        mix = adapter.response().mix(place, decision)
        if mix != self.strategy[decision]:
            self.departed = adapter
        option: Option = Draw.of(mix).pick(self.session.random)
        return option

    def read_go(self, words: Words) -> bool:
        words.choose("answer", {"go": "play another game", "auto": "the same"})
        words.end()
        return True

    def has_choice(self, moment: Moment) -> bool:
        slots = moment.layer.slots(moment.place.seat_of(self.player))
        return any(moment.layer.options(slot)[1:] for slot in slots)

    def choose(self, place: Place, decision: Decision, player: int) -> Option | None:
        layer = self.game.layer(decision.layer)
        if len(layer.options(decision.slot)) == 1:
            return None
        if player != self.player:
            return self.adapted(place, decision, self.adapters[player]) if self.adapters else None
        mix, chosen = self.strategy.plan(place)[decision.slot], list[Option]()

        def hint(words: Words) -> None:
            words.end()
            self.warn_if_changed("This hint")
            self.say(*Display(self.game).bars(decision, mix))

        def auto(words: Words) -> None:
            words.end()
            chosen.append(self.dealer.move(place, decision))

        def move(words: Words) -> None:
            chosen.append(self.presenter.read_move(decision, words, "a legal move"))

        keywords = {
            "hint": Keyword("what the strategy does", hint),
            "auto": Keyword("let it choose", auto),
        }
        self.say(self.game.question(decision, you=True))
        while not chosen:
            self.ask("play", move, keywords)

        payoffs, (option,) = self.payoffs(place, decision), chosen
        most, best = max(payoffs.values()), max(mix, key=payoffs.__getitem__)  # the usual, on a tie
        if most - payoffs[best] > TOLERANCE:
            best = max(payoffs, key=payoffs.__getitem__)
        cost = most - payoffs[option]
        self.moves.append(PricedMove(decision, option, best, cost if cost > TOLERANCE else ZERO))
        return option

    def payoffs(self, place: Place, decision: Decision) -> dict[Option, Q]:
        """What each option brings if it is chosen this once, and play is at its best from then on.

        An adapting computer can lead where its starting strategy never does. There the options are
        weighed against what it really plays.
        """
        layer = self.game.layer(decision.layer)
        seat, plan = layer.seat(decision.slot), copy_of(self.strategy.plan(place))
        worth = worth_at(self.strategy, self.bests, place, seat)

        def weighed() -> dict[Option, Q]:
            weighing = evaluator(layer, plan, seat, worth, once=True)
            return weighing.choice(decision.slot, best=True).payoffs

        if payoffs := weighed():
            return payoffs
        for slot in range(layer.size):
            if adapter := self.adapters.get(place.seating[layer.seat(slot)]):
                plan[slot] = adapter.response().mix(place, Decision(layer.key, slot))
        return weighed()

    def review(self) -> None:
        game = self.game
        rows = [
            [
                game.address(at),
                game.spoken(at, option),
                game.amount(cost),
                game.spoken(at, best) if cost else "",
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
        best = "the best reply" if self.strategy.changed else "perfect play"
        meanings = f"what {best} expects", "what your mistakes cost", "the rest", ""
        rows = [(name, decimal(x), dim(why)) for (name, x), why in zip(account.items(), meanings)]
        moves = [
            {"decision": self.game.address(at), "move": self.game.name(option), "cost": cost}
            for at, option, _, cost in self.moves
        ]
        data = {"games": self.games, **account, "moves": moves, "transcript": self.transcript}
        heading = bold(f"After {counted(self.games, 'finished game')}")
        blocks: list[Block] = ["", heading, Table((), rows, "<><")] if self.games else []
        return Result({**data, "review": (leaks := self.leaks())}, [*blocks, *leaks])

    def leaks(self) -> list[str]:
        """A short review of the user's habits, since a move of no cost can be made too often."""
        if len(self.session.rounds()) < ENOUGH_ROUNDS:
            return []
        try:
            review, _ = self.session.review(self.player)
        except TooLarge:
            return []
        if not (flaws := review.flaws()):
            return [fit_in_words(review)]
        price = price_in_words(review, review.gives_away(flaws))
        return [
            f"{fit_in_words(review)} {price}".strip(),
            *changes(review)[:1],
            "'review' says more.",
        ]

"""`play` at the prompt: it reads the moves, and shows the games and the account."""

from collections.abc import Mapping

from analysis.dealer import Moment
from analysis.explain import explain
from analysis.learning.review import ENOUGH_ROUNDS
from dialogues.playing import (
    GameOver,
    Happened,
    LayerBegun,
    Opposition,
    PricedMove,
    RoundOver,
    Sitting,
)
from model.errors import TooLarge
from model.layer import Decision, Option, Place, Values, drawn
from model.numerals import counted, decimal
from model.words import Words
from repl.dialogues.dialogue import Dialogue, Done, Keyword
from repl.display import Display
from repl.presenters.reviews import changes, fit_in_words, price_in_words
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Block, Styled, Table, bold, dim
from verify import values_of, verify

MOVES = "Type a move, or: hint, auto, done. Tab lists the moves."
WHY = "'why' explains the costliest of these."


class Play(Dialogue):
    help = f"{MOVES} 'why' explains."

    def __init__(self, session: Session, player: int, adapting: bool, practical: bool) -> None:
        super().__init__(session, player)
        if not session.plays_by_search:
            self.game.afford("playing")
        self.company: Mapping[int, str] = {}
        self.is_practical = practical
        self.opposition = self.with_friends() if practical else self.with_the_computer(adapting)
        self.strategy = self.opposition.strategy
        self.sitting, self.reviewed = Sitting(), 0  # and how many of its moves have been shown
        self.in_question: PricedMove | None = None  # a costly move that has just been shown

    def with_friends(self) -> Opposition:
        friends, best = self.session.coach.among_friends()
        self.session.using(best)
        self.session.footing.people = True
        bests = None if best.is_searched else values_of(best)
        return Opposition(friends, bests, self.player, {}, self.session.random, best)

    def with_the_computer(self, adapting: bool) -> Opposition:
        session, player = self.session, self.player
        strategy = mine = session.quick_strategy
        others = [who for who in range(len(self.game.players)) if who != player]
        adapters = {who: session.adapter(who) for who in others if adapting}
        if not (session.work.strategy or adapting):
            self.company = session.coach.company(player, session.random)
        for who, kind in self.company.items():
            rule = session.coach.habits()[kind].read(Words([]))
            strategy = strategy.follow(rule, self.game.players[who])
        if adapting and not mine.is_searched and (usual := session.habits.equilibrium) is not mine:
            own = {player: mine.own.get(player, mine.plans)}  # only the user keeps any changes
            strategy = usual.with_plans(usual.plans, own)
        bests: Values | None
        if strategy.is_searched:
            bests = None
        elif strategy.estimated:
            bests = values_of(strategy)
        else:
            bests = (session.report if strategy is mine else verify(self.game, strategy)).bests
        return Opposition(strategy, bests, player, adapters, session.random)

    def run(self) -> Result:
        self.say(dim(f"You are {self.game.players[self.player]}. {MOVES}"))
        if self.company:
            self.say(dim("The others are made-up friends of different kinds; 'done' tells which."))
        if self.is_practical:
            self.say(dim("The others are ordinary friends; how they play is our assumption."))
        self.say(*self.session.caveats(repeating=False))
        try:
            while True:
                self.play_on()
        except (Done, KeyboardInterrupt) as end:
            self.session.interrupted = isinstance(end, KeyboardInterrupt)
            self.review()
        return self.summary()

    def play_on(self) -> None:
        if not self.sitting.now:
            self.say("", bold(f"Game {self.sitting.games + 1}"))
            self.sitting = self.opposition.new_game(self.sitting)
        move = self.choose(*due) if (due := self.opposition.due(self.sitting)) else None
        for sitting, news in self.opposition.go_on(self.sitting, move):
            self.sitting = sitting
            self.tell(news)

    def tell(self, news: Happened | None) -> None:
        match news:
            case Moment():
                self.say(*self.presenter.narrate(news, self.player))
            case RoundOver(round, departed):
                self.session.record.add(self.game, round)
                self.write_log()
                if departed is not None:
                    why = self.presenter.why_adapted(
                        self.opposition.adapters[departed], self.game.players
                    )
                    usual = "its usual" if self.strategy.is_searched else "perfect"
                    self.say(Styled(f"The computer left {usual} play. {why}", "yellow"))
            case LayerBegun(place) if score := self.presenter.new_round(place, self.player):
                self.review()
                self.say("", bold(score))
            case GameOver(won, is_out, had_choice):
                self.session.note_blind_moves(self.opposition.strategy.blind_moves)
                self.say(*["You are out."] * is_out)
                self.review()
                score = f"Score: {self.sitting.score} in {counted(self.sitting.games, 'game')}."
                colour = "bold green" if won > 0 else "bold red"
                self.say(Styled(f"{self.game.result(won)} {score}", colour))
                idle = "no choice of yours came up; 'go' plays on"  # or it might go on for ever
                while not (had_choice or self.ask(idle, self.read_go, {})):
                    pass

    def read_go(self, words: Words) -> bool:
        words.choose("answer", {"go": "play another game", "auto": "the same"})
        words.end()
        return True

    def choose(self, place: Place, decision: Decision) -> Option:
        chosen = list[Option]()

        def hint(words: Words) -> None:
            words.end()
            if not self.is_practical:
                self.warn_if_changed("This hint")
            self.in_question = None
            self.say(*Display(self.game).bars(decision, self.opposition.hint(place, decision)))

        def why(words: Words) -> None:
            words.end()
            there, at, guide = place, decision, self.opposition.guide
            if costly := self.in_question:
                (there, at, *_), self.in_question = costly, None
                self.say(dim(f"About '{self.game.address(at)}'; 'why' again is for this move."))
            mix = guide.mix(there, at)
            self.say(
                self.reasons(at, explain(guide, at, there), max(mix, key=mix.__getitem__), guide)
            )

        def auto(words: Words) -> None:
            words.end()
            chosen.append(drawn(self.opposition.hint(place, decision), self.session.random))

        def move(words: Words) -> None:
            chosen.append(self.presenter.read_move(decision, words, "a legal move"))

        keywords = {
            "hint": Keyword("what the strategy does", hint),
            "why": Keyword("the reasons, for this move or a costly one just shown", why),
            "auto": Keyword("let it choose", auto),
            **self.commands(),
        }
        self.session.under_way = self.game, decision
        self.say(self.game.question(decision, you=True))
        while not chosen:
            self.ask("play", move, keywords)
        self.in_question = None
        return chosen[0]

    def review(self) -> None:
        """Of a search's guesses, only those that found a move clearly worse are shown."""
        game, moves = self.game, self.sitting.moves[self.reviewed :]
        self.in_question = max(
            (x for x in moves if x.cost), key=lambda x: x.cost, default=self.in_question
        )
        rows = [
            [
                game.address(at),
                game.spoken(at, option),
                game.amount(cost),
                game.spoken(at, best) if cost else "",
            ]
            for _, at, option, best, cost in moves
            if cost or not self.strategy.is_searched
        ]
        self.reviewed = len(self.sitting.moves)
        if rows:
            cost = "seems to cost" if self.strategy.is_searched else "cost"
            self.say(Table(("your decision", "move", cost, "better"), rows, "<<><"))
        if self.in_question and self.session.interactive and self.session.is_new(WHY):
            self.say(dim(WHY))

    def summary(self) -> Result:
        account, games = self.opposition.account(self.sitting), self.sitting.games
        best = "the best reply" if self.strategy.changed or self.is_practical else "perfect play"
        meanings = f"what {best} expects", "what your mistakes cost", "the rest", ""
        rows = [
            (name, decimal(x), dim(why))
            for (name, x), why in zip(account.items(), meanings)
            if x is not None
        ]
        moves = [
            {"decision": self.game.address(at), "move": self.game.name(option), "cost": cost}
            for _, at, option, _, cost in self.sitting.moves
        ]
        data: dict[str, object] = {
            "games": games,
            **account,
            "moves": moves,
            "transcript": self.transcript,
        }
        heading = bold(f"After {counted(games, 'finished game')}")
        blocks: list[Block] = ["", heading, Table((), rows, "<><")] if games else []
        if company := {self.game.players[who]: kind for who, kind in self.company.items()}:
            habits, data["company"] = self.session.coach.habits(), company
            kinds = [(name, kind, dim(habits[kind].about)) for name, kind in company.items()]
            blocks += "", Table(("friend", "kind", ""), kinds, "<")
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

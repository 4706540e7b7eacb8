"""`play` at the prompt: it reads the moves, and shows the games and the account."""

from analysis.dealer import Moment
from analysis.learning.review import ENOUGH_ROUNDS
from dialogues.playing import GameOver, Happened, LayerBegun, Opposition, RoundOver, Sitting
from model.errors import TooLarge
from model.layer import Decision, Option, Place, Values, drawn
from model.numerals import counted, decimal
from model.strategy import Strategy
from model.words import Words
from repl.dialogues.dialogue import Dialogue, Done, Keyword
from repl.display import Display
from repl.presenters.reviews import changes, fit_in_words, price_in_words
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Block, Styled, Table, bold, dim
from verify import values_of, verify


class Play(Dialogue):
    help = "Type a move, or: hint, auto, done. Tab lists the moves."

    def __init__(self, session: Session, player: int, adapting: bool, practical: bool) -> None:
        super().__init__(session, player)
        if not session.plays_by_search:
            self.game.afford("playing")
        self.strategy = mine = session.quick_strategy
        others = [who for who in range(len(self.game.players)) if who != player]
        adapters = {who: session.adapter(who, practical) for who in others if adapting}
        is_free = not (session.work.strategy or adapting or practical)
        self.company = session.coach.company(player, session.random) if is_free else {}
        for who, kind in self.company.items():
            rule = session.coach.habits()[kind].read(Words([]))
            self.strategy = self.strategy.follow(rule, self.game.players[who])
        if practical:
            self.strategy = against(mine, session.practical, player)
        elif (
            adapting and not mine.is_searched and (usual := session.habits.equilibrium) is not mine
        ):
            own = {player: mine.own.get(player, mine.plans)}  # only the user keeps any changes
            self.strategy = usual.with_plans(usual.plans, own)
        bests: Values | None
        if self.strategy.is_searched:
            bests = None
        elif self.strategy.estimated:
            bests = values_of(self.strategy)
        else:
            report = session.report if self.strategy is mine else verify(self.game, self.strategy)
            bests = report.bests
        self.opposition = Opposition(self.strategy, bests, player, adapters, session.random)
        self.sitting, self.reviewed = Sitting(), 0  # and how many of its moves have been shown

    def run(self) -> Result:
        self.say(dim(f"You are {self.game.players[self.player]}. {self.help}"))
        if self.company:
            self.say(dim("The others are made-up friends of different kinds; 'done' tells which."))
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
                    why = self.presenter.why_adapted(self.opposition.adapters[departed])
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
            self.warn_if_changed("This hint")
            self.say(*Display(self.game).bars(decision, self.opposition.mix(place, decision)))

        def auto(words: Words) -> None:
            words.end()
            chosen.append(drawn(self.opposition.mix(place, decision), self.session.random))

        def move(words: Words) -> None:
            chosen.append(self.presenter.read_move(decision, words, "a legal move"))

        keywords = {
            "hint": Keyword("what the strategy does", hint),
            "auto": Keyword("let it choose", auto),
            **self.commands(),
        }
        self.session.under_way = self.game, decision
        self.say(self.game.question(decision, you=True))
        while not chosen:
            self.ask("play", move, keywords)
        return chosen[0]

    def review(self) -> None:
        """Of a search's guesses, only those that found a move clearly worse are shown."""
        game = self.game
        rows = [
            [
                game.address(at),
                game.spoken(at, option),
                game.amount(cost),
                game.spoken(at, best) if cost else "",
            ]
            for at, option, best, cost in self.sitting.moves[self.reviewed :]
            if cost or not self.strategy.is_searched
        ]
        self.reviewed = len(self.sitting.moves)
        if rows:
            cost = "seems to cost" if self.strategy.is_searched else "cost"
            self.say(Table(("your decision", "move", cost, "better"), rows, "<<><"))

    def summary(self) -> Result:
        account, games = self.opposition.account(self.sitting), self.sitting.games
        best = "the best reply" if self.strategy.changed else "perfect play"
        meanings = f"what {best} expects", "what your mistakes cost", "the rest", ""
        rows = [
            (name, decimal(x), dim(why))
            for (name, x), why in zip(account.items(), meanings)
            if x is not None
        ]
        moves = [
            {"decision": self.game.address(at), "move": self.game.name(option), "cost": cost}
            for at, option, _, cost in self.sitting.moves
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


def against(mine: Strategy, theirs: Strategy, player: int) -> Strategy:
    """The computer plays one strategy, while hints go by the user's own."""
    if theirs.is_searched:
        return theirs
    return mine.with_plans(theirs.plans, {player: mine.own.get(player, mine.plans)})

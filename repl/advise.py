"""Advice during a real game.

All that has happened is a log of reports and of advice. Taking something back, or departing
from the advice, edits the log; the game is then followed again from its start, in silence.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from analysis.course import after, seat_of, winnings
from games.bluff import Mia
from mia import TRUST, X0, Claiming
from model.errors import Illegal, listing
from model.layer import Decision, Draw, Option, Outcome, Simultaneous
from model.words import Words, lookup
from repl.layout import Block, Styled, Table, bold, dim
from repl.registry import Result
from repl.session import Session
from repl.talk import Done, Talk
from repl.views import View

T = TypeVar("T")


class Entry(NamedTuple):
    value: Any
    decision: Decision | None = None  # set for a move of the user's own


class Rewound(Exception):
    """The log has been edited."""


class Advice(Talk):
    help = "Type what happens, or: instead MOVE, undo, seat PLAYER, done."

    def __init__(self, session: Session, player: int) -> None:
        super().__init__(session, player)
        self.strategy = session.strategy
        self.log: list[Entry] = []
        self.at = 0  # how much of the log has been followed
        self.known = 0  # how much of it the user has already heard about
        self.drawn: dict[tuple[int, Decision], Option] = {}  # so that a slip does not draw anew

    def run(self) -> Result:
        self.say(dim(self.help))
        while True:
            self.at = 0
            try:
                while True:
                    self.tell(self.follow_game())
            except Rewound:
                continue
            except (Done, KeyboardInterrupt):
                break
        moves = [
            {"decision": self.game.address(decision), "move": self.game.name(option)}
            for option, decision in self.log
            if decision
        ]
        return Result({"moves": moves, "transcript": self.transcript})

    def tell(self, *blocks: Block) -> None:
        if self.at >= self.known:
            self.say(*blocks)

    def follow_game(self) -> str:
        """Follow one game, and say how it ended."""
        game, place = self.game, Outcome(self.game.start)
        self.tell("", bold(f"A new game; you are {game.players[self.player]}."))
        while not place.payoffs:
            layer, seat = game.layer(place.layer), seat_of(game, place, self.player)
            if isinstance(layer, Claiming):
                outcome = self.follow_claim(layer, place, seat)
            else:
                assert isinstance(layer, Simultaneous)
                if seat not in layer.actors:
                    return "You are out."
                outcome = self.follow_move(layer, layer.actors.index(seat))
            if outcome is None:
                return "The round is over."
            place = after(game, place, outcome)
        return self.result(winnings(game, place)[self.player])

    def follow_claim(self, layer: Claiming, place: Outcome, seat: int) -> Outcome | None:
        game, round = self.game, layer.round
        assert isinstance(game, Mia)
        roller, responder = (game.players[(place.turn + s) % len(game.players)] for s in (0, 1))

        def read_roll(words: Words) -> int:
            word = words.take("the roll", game.offers(words.stub, layer.rolls))
            word, words.rest = " ".join([word, *words.rest]), []
            words.end()
            return game.dice.read(word)

        if round.lives and layer.previous == X0:
            self.tell(bold(f"Lives: yours {round.lives[seat]}, theirs {round.lives[1 - seat]}"))
        roll = self.hear("your roll", read_roll) if seat == 0 else None
        if roll is not None:
            bid = self.advise(Decision(layer.key, roll))
            self.tell(*["Roll again, and claim it without looking."] * round.blind(bid))
        else:
            bid = self.hear_move(f"{roller} claims", Decision(layer.key, 0))
        answering = Decision(layer.key, round.slot(bid))
        answer = (
            self.advise(answering) if seat == 1 else self.hear_move(f"{responder} says", answering)
        )
        if answer == TRUST:
            return round.endings(bid).trusted
        if roll is None or round.blind(bid):
            if not round.lives:
                return None  # who lost changes nothing that follows
            roll = self.hear("the dice show", read_roll)
        endings = round.endings(bid)
        return endings.true if roll >= round.claim(bid) else endings.false

    def follow_move(self, layer: Simultaneous, slot: int) -> Outcome:
        decision = Decision(layer.key, slot)
        self.tell(self.game.question(decision))
        cues = self.game.cues(decision, self.advise(decision))
        plain = not any(" " in cue for cue in cues)
        self.tell(self.game.news(decision) + f" Type {listing(cues)}." * plain)
        outcomes = list(dict.fromkeys(self.hear("advise", lambda words: read_cue(words, cues))))
        if len(outcomes) == 1:
            return outcomes[0]
        numbered = {str(number): outcome for number, outcome in enumerate(outcomes, 1)}
        rows = [
            [f"  {number}", self.describe(layer, outcome)] for number, outcome in numbered.items()
        ]
        self.tell("Which of these is it?", Table((), rows, "<"))
        return self.hear("number", lambda words: read_cue(words, numbered))

    def describe(self, layer: Simultaneous, outcome: Outcome) -> str:
        event = self.game.event(layer.key, outcome)
        label = "" if outcome.payoffs else self.game.label(outcome.layer)
        return event if label in event else f"{event} ({label})"

    def advise(self, decision: Decision) -> Option:
        if self.at == len(self.log):
            mix = self.strategy[decision]
            if (self.at, decision) not in self.drawn:
                self.drawn[self.at, decision] = Draw.of(mix).pick(self.session.random)
            self.log.append(Entry(self.drawn[self.at, decision], decision))
            odds = [dim(f"drawn from {View(self.game).mix(decision, mix)}")] * (1 < len(mix) < 20)
            self.say(
                Styled(
                    f"Your move: {self.game.spoken(decision, self.log[-1].value)}", "bold green"
                ),
                *odds,
            )
        self.at += 1
        return self.log[self.at - 1].value

    def hear_move(self, prompt: str, decision: Decision) -> Option:
        return self.hear(prompt, lambda words: self.read_move(decision, words, "what they did"))

    def hear(self, prompt: str, read: Callable[[Words], T]) -> T:
        if self.at == len(self.log):
            self.log.append(Entry(self.ask(prompt, lambda words: self.read_line(words, read))))
        self.at += 1
        value: T = self.log[self.at - 1].value
        return value

    def read_line(self, words: Words, read: Callable[[Words], T]) -> T:
        if words.accept("undo", "take back what you typed last"):
            words.end()
            reports = [at for at, entry in enumerate(self.log) if not entry.decision]
            if not reports:
                raise Illegal("there is nothing to take back yet; type what happened")
            del self.log[reports[-1] :]
            self.say(dim("Taken back."))
        elif words.accept("instead", "you made another move than advised"):
            if not (decision := self.log[-1].decision if self.log else None):
                raise Illegal("your move was not the last thing to happen; 'undo' goes back to it")
            self.log[-1] = Entry(self.read_move(decision, words, "what you did"), decision)
            self.say(dim(f"Noted: {self.game.spoken(decision, self.log[-1].value)}."))
        elif words.accept("seat", "start afresh in another seat"):
            name = words.choose("player", dict.fromkeys(self.game.players, "take this seat"))
            words.end()
            self.player, self.log, self.drawn = self.game.players.index(name), [], {}
        else:
            return read(words)
        self.known = len(self.log)
        raise Rewound


def read_cue(words: Words, cues: Mapping[str, T]) -> T:
    """One of the cues, with its words in any order."""

    def bag(parts: Iterable[str]) -> list[str]:
        return sorted(
            word for word in " ".join(parts).casefold().replace(",", " ").split() if word != "and"
        )

    typed = [words.take("what happened", ((cue, "") for cue in cues)), *words.rest]
    words.rest = []
    words.end()
    text = " ".join(typed)
    alike = [cue for cue in cues if bag([cue]) == bag(typed)]
    return lookup("report", alike[0] if len(alike) == 1 else text, cues)

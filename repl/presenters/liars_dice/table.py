"""A table of Perudo on the screen."""

from collections.abc import Iterator, Sequence
from typing import Any

from analysis.coach import Coach
from analysis.dealer import Moment
from analysis.explain import Explanation
from analysis.learning.observations import ObservedRound
from dialogues.follower import Follower
from dialogues.liars_dice.match import MatchFollower, score_line
from dialogues.table_talk import read_counts
from formats.crib import CribSheet, write_crib
from games.liars_dice.table import DiceTable
from games.liars_dice.table_round import LIAR, MOST_DICE, verdict
from model.layer import Decision, Key, Place
from model.numbers import Q
from model.numerals import counted, percent
from model.strategy import Strategy
from model.words import Words, quote
from repl.presenters.cards_and_dice import dice
from repl.presenters.plain import Presenter
from repl.presenters.strategy_table import Selection
from repl.result import Result
from repl.terminal.layout import Block, Table, bold, dim

ENOUGH_ROUNDS = 10  # to speak of a habit


class TablePresenter(Presenter):
    game: DiceTable
    commands_in_play, explains_searches = ("odds",), True

    def read_selection(self, words: Words) -> Selection:
        self.game.afford("showing a whole strategy")
        return super().read_selection(words)

    def hints(self) -> list[str]:
        if self.game.start.dice == (2, 1):
            return ["For two that is 2 dice against 1; add dice=5 for a full match."]
        return [
            f"Try 'advise {quote(self.game.players[0])}' at a real table, 'play' or 'get rule'."
        ]

    def afford_crib(self) -> None:
        return

    def crib_sheet(
        self, strategy: Strategy, randomiser: Any, coach: Coach, only: Key, remarks: Sequence[str]
    ) -> tuple[Iterator[str], Result]:
        """No table of moves would fit on a page, so it is the rule alone."""
        said = "The sheet has the rule of thumb; 'get rule' says what that wins."
        sheet = CribSheet(self.game.title, [], [], "", order=coach.order())
        return write_crib(sheet._replace(rule=coach.rule_in_words())), Result({}, [said])

    def narrate(self, moment: Moment, player: int) -> Iterator[Block]:
        place, past, round = moment.place, moment.past, self.game.layer(moment.place.layer)
        hands, said = past[: len(round.circle)], past[len(round.circle) :]
        if not said:
            yield from map(dice, round.sight(past, player))
            return
        mover = round.mover(len(said) - 1)
        if not moment.onward:
            yield f"{self.does(place, mover, player, 'bid')} {said[-1]}."
            return
        bid, call = round.ladder.by_name[said[-2]], said[-1]
        yield f"{self.does(place, mover, player, 'say')} {'dudo' if call == LIAR else call}."
        counts = [round.ladder.count(bid.face, hand) for hand in hands]
        rows = [
            [
                f"  {'you' if who == player else self.game.players[who]}",
                " ".join(map(str, hand)),
                str(n),
            ]
            for who, hand, n in zip(round.circle, hands, counts)
        ]
        yield Table((), rows, "<<>")
        who, change = verdict(call, bid, sum(counts), mover, round.mover(len(said) - 2))
        result = self.does(place, who, player, "lose a die" if change < 0 else "win the calza")
        yield f"That makes {sum(counts)} for {bid}. {result}."

    def new_round(self, place: Place, player: int) -> str | None:
        return score_line(self.game, self.game.layer(place.layer).key, player)

    def in_brief(self, decision: Decision, found: Explanation) -> list[str]:
        best = [f"{move} {percent(chance)}" for move, chance in found.payoffs.items()][:3]
        return [*found.reasons, f"Your chance to win, by our model of people: {', '.join(best)}."]

    def why_adapted(self, adapter: Any, concerned: Sequence[str]) -> str:
        return str(adapter.in_words())

    def read_joining(self, words: Words, player: int) -> Any:
        given = [word for word in words.rest if word.casefold().startswith("dice=")][:1]
        words.offer([("dice=", "join a match with these dice, yours first")])
        words.rest = [word for word in words.rest if word not in given]
        return read_counts(self.game, player, [given[0][5:]], "dice", MOST_DICE) if given else None

    def follower(self, player: int) -> Follower[Any]:
        return MatchFollower(self.game, player)

    def own_review(self, name: str, rounds: Sequence[ObservedRound], is_user: bool) -> Result:
        from analysis.liars_dice.learning import Acquaintance, tallies, told
        from analysis.liars_dice.people import ASSUMPTION

        seen = [each for round in rounds for each in round]
        (known := Acquaintance(self.game)).catch_up(seen)
        own = (each for each in seen if not (each.advised and each.players[each.seat] == name))
        count, *shares = tallies(filter(None, (told(self.game, each) for each in own)), name)
        labels = "called", "calls that were right", "bids on the longest face of a shown hand"
        counts = {label: share for label, share in zip(labels, shares) if share[1]}
        rows = [[x, f"{n} of {of}", percent(Q(n, of), 0)] for x, (n, of) in counts.items()]
        quirks = [*known.quirks(name)] if count >= ENOUGH_ROUNDS else []
        blocks: list[Block] = [bold(f"{name}, in {counted(count, 'round')}"), Table((), rows)]
        blocks += (f"{name} {x.does} ({percent(Q(p), 0)} by our model)." for x, p in quirks)
        if not quirks:
            blocks.append("No habit shows yet. Hands that are typed after a call tell the most.")
        else:
            heading = "How others can beat you" if is_user else f"How to beat {name}"
            blocks += "", bold(heading), *(quirk.answer for quirk, _ in quirks), dim(ASSUMPTION)
        data = {"player": name, "rounds": count, "enough": count >= ENOUGH_ROUNDS, "counts": counts}
        data |= {"habits": {quirk.does: chance for quirk, chance in quirks}, "estimated": True}
        return Result(data | {"how_to_beat": [quirk.answer for quirk, _ in quirks]}, blocks)

"""How any game is shown, from its tree and from what each seat sees."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from analysis.beliefs import beliefs
from analysis.classroom.lesson import Lesson, lesson
from analysis.course import is_off_path
from analysis.dealer import Moment
from analysis.explain import Explanation
from dialogues.follower import Follower
from dialogues.trees import TreeFollower
from model.game import Game
from model.layer import Decision, Draw, Key, Layer, Option, Past, Place, Plan, Values
from model.limits import CRIB_LAYERS, Need
from model.numbers import Q
from model.registry import Registry
from model.strategy import Strategy
from model.words import Words, name_of
from repl.display import Display
from repl.presenters.explanation import belief_table, off_the_path, payoff_table
from repl.presenters.strategy_table import Selection, outline, read_selection
from repl.result import Result
from repl.terminal.layout import Block, Table

if TYPE_CHECKING:
    from analysis.coach import Coach
    from analysis.crib import Crib, Randomiser
    from analysis.learning.adapting import Adapter
    from analysis.learning.observations import ObservedRound

SUMMARIES = Registry[Callable[[Game], Any]](
    {
        "games.hands.dealt_tree.DealtTree": ["repl.presenters.hands.many_hands_in"],
        "games.hands.layer.PublicTree": ["repl.presenters.hands.many_hands_in"],
    }
)
NEVER_LED_HERE = "Off the path: the strategy never plays so as to lead you here."


class Presenter:
    commands_in_play: Sequence[str] = ()  # that `play` and `advise` take as well
    explains_searches = False  # whether `in_brief` serves for play by search too

    def __init__(self, game: Game) -> None:
        self.game = game

    def hints(self) -> list[str]:
        """What is worth knowing on loading the game."""
        return []

    # Tables

    @property
    def many_hands(self) -> Any:
        """A `ManyHands`, if the game has too many to show one by one."""
        find = SUMMARIES.first_for(self.game.layer(self.game.start))
        return find(self.game) if find else None

    def read_selection(self, words: Words) -> Selection:
        return read_selection(self.game, words)

    def narrowed(self, selection: Selection, strategy: Strategy) -> Selection:
        """Fill in the selection's decisions, in a game that only lists those which play reaches."""
        return selection

    def strategy(self, display: Display, strategy: Strategy, selection: Selection) -> list[Block]:
        return outline(display, strategy, selection)

    def layers(self, display: Display, values: Values, reached: Mapping[Key, Q]) -> list[Block]:
        game = self.game
        rows = [
            [game.label(key), *map(display.payoff, values[key]), display.chance(reached[key])]
            for key in game.layers()
        ]
        return [Table(("layer", *game.players, "reached"), rows)]

    # Reasons

    def explanation(
        self,
        display: Display,
        strategy: Strategy,
        decision: Decision,
        place: Place,
        found: Explanation,
    ) -> Result:
        reasons = self.reasons(strategy, decision, place, found)
        mix = strategy.plan(place)[decision.slot]
        if not found.payoffs:
            from analysis.support import supposition

            if supposed := supposition(strategy, decision, place):
                return off_the_path(display, strategy, decision, mix, supposed)
            reasons.append("Chance never leads here.")
            return Result({"why": reasons}, [" ".join(reasons)])
        table = payoff_table(display, decision, mix, found.payoffs, strategy.rounded)
        blocks: list[Block] = [table]
        data: dict[str, object] = {"why": reasons}
        if hidden := self.beliefs(decision, place, strategy.opposed.plan(place)):
            data["beliefs"] = hidden
            blocks += belief_table(display, hidden)
        return Result(data, [*blocks, " ".join(reasons)])

    def reasons(
        self, strategy: Strategy, decision: Decision, place: Place, found: Explanation
    ) -> list[str]:
        return found.reasons

    def beliefs(self, decision: Decision, place: Place, plan: Plan) -> Mapping[str, Q]:
        return beliefs(self.game, decision, place, plan)

    def in_brief(self, decision: Decision, found: Explanation) -> list[str]:
        """Why a move was advised, for someone who has a moment."""
        game, ranked = self.game, sorted(found.payoffs.items(), key=lambda pair: -pair[1])
        best = ((game.spoken(decision, option), game.amount(x)) for option, x in ranked[:3])
        is_numbers = found.odds is None and all(str(x).isdecimal() for x in found.payoffs)
        payoffs = ", ".join(f"{x} for {name}" if is_numbers else f"{name} {x}" for name, x in best)
        if not payoffs:
            return found.reasons[:1] or [
                "The others never lead here, so there are no odds to go by."
            ]
        return [*found.reasons[:1], f"Your {game.prize if game.chances else 'payoff'}: {payoffs}."]

    def lesson(self, layer: Layer, strategy: Strategy) -> Lesson:
        return lesson(layer, strategy, at_once=False)

    def working(self, display: Display, layer: Layer, strategy: Strategy) -> list[Block]:
        """What a student would write down before the lesson's table."""
        return []

    def other_equilibria(self, where: str) -> str:
        at = f", at {where}" if self.game.count > 1 else ""
        return f"There are other equilibria{at}; see 'get equilibria' and 'solve pick=N'."

    def off_path(self, strategy: Strategy, decision: Decision, place: Place) -> str | None:
        """A remark, if the others never lead to a decision."""
        if not is_off_path(strategy, decision, place):
            return None
        return NEVER_LED_HERE

    # The crib sheet

    def afford_crib(self) -> None:
        self.game.afford("exporting", Need.OPTIONS)
        CRIB_LAYERS.check("a crib sheet", self.game.count)

    def simplified(self, key: Key, plan: Plan) -> Plan:
        """A plan that is about as good, and shorter to write down."""
        return plan

    def crib(self, crib: "Crib", only: Key) -> Iterator[str]:
        return crib.page(only)

    def crib_sheet(
        self,
        strategy: Strategy,
        randomiser: "Randomiser",
        coach: "Coach",
        only: Key,
        remarks: Sequence[str],
    ) -> tuple[Iterator[str], Result]:
        """The page's HTML, and the result that `export` shows."""
        from analysis.crib import Crib

        crib = Crib(strategy, randomiser, coach.solved(), self.simplified)
        crib.remarks, crib.order, crib.rule = remarks, coach.order(), coach.rule_in_words()
        return self.crib(crib, only), Result({"given_away": crib.given_away}, [crib.cost()])

    # Playing and advising

    def read_move(self, decision: Decision, words: Words, about: str) -> Option:
        game = self.game
        options = game.layer(decision.layer).options(decision.slot)[:2000]
        text = words.phrase("the move", ((game.spoken(decision, each), about) for each in options))
        return game.read_option(decision, text)

    def does(self, place: Place, seat: int, player: int, verb: str) -> str:
        """Such as `You give up` or `Ben gives up`."""
        if place.seating[seat] == player:
            return f"You {verb}"
        name, (verb, *rest) = self.game.players[place.seating[seat]], verb.split(" ")
        return " ".join(
            [name[0].upper() + name[1:], verb + ("es" if verb.endswith("s") else "s"), *rest]
        )

    def verb(self, move: str) -> str:
        return f"play {move}"

    def narrate(self, moment: Moment, player: int) -> Iterator[Block]:
        """The latest step, as far as the player may know of it."""
        place, layer, past, onward, _ = moment
        if not past:
            return
        if (told := self.game.told(layer.key, past, place.seat_of(player))) is not None:
            yield from [told] if told else []
            return
        seen = list(map(name_of, layer.sight(past, place.seat_of(player))))
        if isinstance(step := layer.step(past[:-1]), Decision):
            move, mover = self.game.spoken(step, past[-1]), layer.seat(step.slot)
            if move in seen or place.seating[mover] == player:
                yield f"{self.does(place, mover, player, self.verb(move))}."
                seen = seen[seen.index(move) + 1 :] if move in seen else seen
            elif not seen:
                yield f"{self.does(place, mover, player, 'make')} a move."
        if seen:
            yield from self.shown(seen, moment, player)
        is_over = onward and onward.layer is None
        if is_over and not self.sees_others(layer, past, place.seat_of(player)):
            yield f"The game went: {', '.join(map(name_of, past))}."

    def sees_others(self, layer: Layer, past: Past, seat: int) -> bool:
        """Whether the game has shown the seat anything but its own moves."""
        steps = ((layer.step(past[:at]), past[: at + 1]) for at in range(len(past)))
        return any(
            layer.sight(so_far, seat)
            for step, so_far in steps
            if isinstance(step, Draw)
            or (isinstance(step, Decision) and layer.seat(step.slot) != seat)
        )

    def shown(self, seen: Sequence[str], moment: Moment, player: int) -> Iterator[Block]:
        yield f"You see {' '.join(seen)}."

    def new_round(self, place: Place, player: int) -> str | None:
        """The score, if a round begins at this place."""
        return None

    def concerned(self, place: Place, decision: Decision) -> Sequence[str]:
        """Those whose habits matter most to a decision."""
        return self.game.players

    def why_adapted(self, adapter: "Adapter", concerned: Sequence[str]) -> str:
        from repl.presenters.reviews import why_adapted

        return why_adapted(adapter, concerned)

    def own_review(
        self, name: str, rounds: "Sequence[ObservedRound]", is_user: bool
    ) -> Result | None:
        """For a game that has its own way to learn."""
        return None

    def read_joining(self, words: Words, player: int) -> Any:
        """Read the state at which `advise` joins a game under way, for `Follower.begin`."""
        return None

    def follower(self, player: int) -> Follower[Any]:
        return TreeFollower(self.game, player)

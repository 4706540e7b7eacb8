"""How people really play Mia, in their own words."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property, partial

from games.mia.ordinary import knowing, ordinary_mix
from games.mia.words import MiaWords
from mia import (
    CALL,
    CALLS,
    PASS,
    PASS_UP,
    TRUST,
    TRUSTS,
    X0,
    Claiming,
    Position,
    bids_of,
    is_true,
    surely,
)
from model.behaviour import Family, Habit, Rule, Tendency, Trait
from model.game import Game
from model.habits import blend
from model.layer import Decision, Key, Mix, Option, Past, Plan
from model.mixes import in_proportion
from model.numbers import HALF, ONE, Q
from model.words import Words, quote

USUAL_SHARE = Q(1, 4)
PASSING_HABITS = "always-passes", "never-passes", "passes-more 25%", "passes-more 50%"
# At a large table the equilibrium is so unlike people that no habit on top of it fits anyone.
ORDINARY_BUT = "bluffs-freely", "bluffs-more", "bluffs-high", "bluffs-less"
MOST_THRESHOLDS = 21  # that a learner tries for calls-from


class MiaHabits(MiaWords, Game):
    def is_claim(self, decision: Decision) -> bool:
        return decision.slot < self.dice.size

    def may_pass(self, decision: Decision) -> bool:
        key, slot = decision
        return not self.is_claim(decision) and PASS in self.layer(key).options(slot)

    def is_lie(self, roll: int, bid: int) -> bool:
        round = self.round(self.start.lives)
        return not round.blind(bid) and not is_true(round.claim(bid), roll)

    def habits(self) -> Mapping[str, Habit]:
        def answering(mix: Mix) -> Callable[[Words], Rule]:
            return lambda _: lambda decision: None if self.is_claim(decision) else mix

        def honest(decision: Decision) -> Mix | None:
            if not self.is_claim(decision):
                return None
            layer = self.layer(decision.layer)
            return {layer.round.bid(max(decision.slot, layer.lowest)): ONE}

        def one_step(layer: Claiming, roll: int) -> int:
            return min(max(roll + 1, layer.lowest), self.dice.top)

        more, stepwise = self._turning(False, one_step), self._turning(True, one_step)
        high = self._turning(True, lambda *_: self.dice.top)
        return {
            "always-calls": Habit("call every claim", answering(CALLS)),
            "never-calls": Habit("trust every claim", answering(TRUSTS)),
            "lies-only-when-forced": Habit(
                "claim the roll if it is high enough, else the lowest legal value", lambda _: honest
            ),
            "bluffs-more": Habit("overstate this share of the true claims", more, USUAL_SHARE),
            "bluffs-less": Habit(
                "this share of the time, lie only if forced", lambda _: honest, USUAL_SHARE
            ),
            "bluffs-freely": Habit(
                "this share of the time, claim a good roll whatever the dice show",
                lambda _: self._good_roll,
                USUAL_SHARE,
            ),
            "bluffs-high": Habit("every bluff jumps to the top value", high),
            "bluffs-by-one-step": Habit("every bluff is the lowest lie", stepwise),
            "calls-from": Habit(
                "call from this claim up, and trust the rest", self._read_threshold
            ),
            "calls-after": Habit(
                "call just when the claim before was this or higher",
                partial(self._read_threshold, by_claim_before=True),
            ),
            "calls-more": Habit(
                "call this share of the trusted claims", answering(CALLS), USUAL_SHARE
            ),
            "calls-less": Habit(
                "trust this share of the called claims", answering(TRUSTS), USUAL_SHARE
            ),
            **(self._passing_habits() if self.house.passing else {}),
            "ordinary": Habit("as we suppose that most people play", lambda _: self.ordinary),
            "random": super().habits()["random"],
        }

    def _good_roll(self, decision: Decision) -> Mix | None:
        """Each legal value of the better half, as often as it is rolled."""
        if not self.is_claim(decision):
            return None
        layer, dice = self.layer(decision.layer), self.dice
        good = [x for x in layer.rolls[layer.lowest :] if 0 < dice.reaches(x) <= HALF]
        chances: Mix = {layer.round.bid(x): dice.P_d[x] for x in good if dice.P_d[x]}
        return in_proportion(chances) if chances else surely(layer.round.bid(dice.top))

    def _passing_habits(self) -> Mapping[str, Habit]:
        def always(at: Decision) -> Mix | None:
            return surely(PASS) if self.may_pass(at) else None

        def never(at: Decision, mix: Mix) -> Mix | None:
            if self.is_claim(at):
                return None
            return blend(
                [(surely(CALL if x == CALL else TRUST), chance) for x, chance in mix.items()]
            )

        return {
            "always-passes": Habit("pass on every claim that can be", lambda _: always),
            "never-passes": Habit("trust instead of passing", lambda _: Tendency(never)),
            "passes-more": Habit(
                "pass this share of the other claims", lambda _: always, USUAL_SHARE
            ),
        }

    def _turning(self, lies: bool, into: Callable[[Claiming, int], int]) -> Callable[[Words], Rule]:
        """The habit of making another claim in place of every lie, or of every other bid."""

        def adjust(decision: Decision, mix: Mix) -> Mix | None:
            if not self.is_claim(decision):
                return None
            layer, roll = self.layer(decision.layer), decision.slot
            instead, turned = layer.round.bid(into(layer, roll)), defaultdict[Option, Q](Q)
            for bid, chance in bids_of(mix).items():
                turned[instead if self.is_lie(roll, bid) == lies else bid] += chance
            return dict(turned)

        return lambda _: Tendency(adjust)

    def _read_threshold(self, words: Words, by_claim_before: bool = False) -> Rule:
        offers = self.offers(words.stub, range(self.dice.size))
        lowest = self.dice.read(words.take("the lowest claim that counts", offers))

        def answer(decision: Decision) -> Mix | None:
            if self.is_claim(decision):
                return None
            layer = self.layer(decision.layer)
            claim = layer.round.claim(layer.asked(decision.slot).bid)
            calls = (layer.previous if by_claim_before else claim) >= lowest
            return knowing(layer, decision.slot) or (CALLS if calls else TRUSTS)

        return answer

    @cached_property
    def ordinary(self) -> Callable[[Decision], Mix]:
        """How ordinary people play. They ignore the score, so all scores share each mix."""
        mix_at = cache(lambda key, slot: ordinary_mix(self.layer(key), slot))

        def ordinary(at: Decision) -> Mix:
            key = Position.of(at.layer)
            return mix_at(key._replace(lives=self.stand_in(key.lives)), at.slot)

        return ordinary

    def families(self) -> Sequence[Family]:
        ways = "bluffs-high", "bluffs-by-one-step"
        claims = [
            "lies-only-when-forced",
            *(f"bluffs-less {share}%" for share in (15, 30, 50, 75)),
            *(f"bluffs-more {share}%" for share in (15, 30, 50, 75, 100)),
            *(f"{way}{share}" for way in (*ways, "random") for share in ("", " 50%")),
            *(f"bluffs-more 50% and {way}" for way in ways),
            *(f"{way} and bluffs-less 50%" for way in ways),
            "ordinary",
            *(f"ordinary and {way} {share}%" for way in ORDINARY_BUT for share in (30, 60)),
        ]
        step = -(-self.dice.size // MOST_THRESHOLDS)
        answers = [
            "always-calls",
            "never-calls",
            *(f"calls-{way} {share}%" for way in ("more", "less") for share in (15, 30, 50, 75)),
            *(f"calls-from {quote(self.value(at))}" for at in range(1, self.dice.size, step)),
            *(f"calls-after {quote(self.value(at))}" for at in range(0, self.dice.top, 2 * step)),
            *(PASSING_HABITS if self.house.passing else ()),
            "random",
            "ordinary",
        ]
        answering = Family(answers, lambda at: not self.is_claim(at), "calls")
        return Family(claims, self.is_claim, "claims"), answering

    def traits(self) -> Sequence[Trait]:
        def bluffed(decision: Decision, option: Option) -> bool | None:
            return self.is_lie(decision.slot, option) if isinstance(option, int) else None

        def called(decision: Decision, option: Option) -> bool | None:
            return option == CALL if isinstance(option, str) else None

        def passed(decision: Decision, option: Option) -> bool | None:
            return option in (PASS, PASS_UP) if self.may_pass(decision) else None

        return [
            Trait("bluffed", "bluff", "times", bluffed),
            Trait("called", "call", "claims", called),
            *([Trait("passed", "pass", "claims", passed)] if self.house.passing else []),
        ]

    def starts_round(self, key: Key) -> bool:
        return self.layer(key).previous == X0

    def sighted(self, key: Key, past: Past, seat: int) -> tuple[str, ...]:
        things = self.layer(key).sight(past, seat)
        return tuple(
            self.name(x) if len(past) == 2 or isinstance(x, str) else self.event(key, x)
            for x in things
        )

    def evened(self, key: Key, plan: Plan) -> Plan:
        """Give one common mix to all the rolls that are below every claim that bluffers make.

        The solver may have 31 claim 21 and 32 claim 66. Both are lies, so mixing them changes no
        odds.
        """
        round, bluffs = self.layer(key).round, defaultdict[Option, Q](Q)
        count, lowest = 0, self.dice.size
        for roll, weight in enumerate(self.dice.weights):
            mix = bids_of(plan[roll])
            lowest = min([lowest, *(round.claim(bid) for bid in mix if not round.blind(bid))])
            if roll >= lowest:
                break
            for bid, chance in mix.items():
                bluffs[bid] += chance * weight
            count += 1
        if not (weight := self.dice.below[count]):
            return plan
        common = {bid: part / weight for bid, part in bluffs.items() if part}
        return [*[common] * count, *plan[count:]]

    def identity(self) -> str:
        """Who sits where is no part of the rules."""
        rules = super().identity().replace(f" players={','.join(self.players)}", "")
        return f"{rules.replace(f' players={len(self.players)}', '')} players={len(self.players)}"

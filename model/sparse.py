"""A plan for a layer with too many decisions to list."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from model.layer import Mix, Plan


class SparsePlan(Sequence[Mix]):
    """Stores only the mixes that were `given`, by slot. Any other is the layer's default."""

    def __init__(self, size: int, default: Callable[[int], Mix], given: dict[int, Mix]) -> None:
        self.size, self.default, self.given = size, default, given

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, slot: Any) -> Any:
        if not 0 <= slot < self.size:
            raise IndexError(slot)
        return self.given.get(slot) or self.default(slot)

    def __setitem__(self, slot: int, mix: Mix) -> None:
        self.given[slot] = mix


def copy_of(plan: Plan, change: Callable[[Mix], Mix] | None = None) -> list[Mix] | SparsePlan:
    if not isinstance(plan, SparsePlan):
        return list(map(change, plan) if change else plan)
    given = {slot: change(mix) for slot, mix in plan.given.items()} if change else plan.given.copy()
    return SparsePlan(plan.size, plan.default, given)


def listed_slots(plan: Plan) -> Iterable[int]:
    return sorted(plan.given) if isinstance(plan, SparsePlan) else range(len(plan))

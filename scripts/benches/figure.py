"""One measurement, with its target."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    detail: str = ""
    """What the value was worked out from, such as both sides of a ratio."""

    @property
    def met(self) -> bool:
        under = self.at_most is None or self.value <= self.at_most
        return under and (self.at_least is None or self.value >= self.at_least)

    def __str__(self) -> str:
        bounds = (("at most", self.at_most), ("at least", self.at_least))
        target = ", ".join(f"{words} {bound:g}" for words, bound in bounds if bound is not None)
        mark = "" if not target else "ok" if self.met else "SHORT"
        value = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        notes = "; ".join(filter(None, (target, self.detail)))
        return f"{mark:5} {self.name}: {value} {self.unit}" + (f" ({notes})" if notes else "")

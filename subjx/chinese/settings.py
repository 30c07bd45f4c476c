"""Choosing a method, and the user's changes to its fitted thresholds."""

from typing import Any, NamedTuple

from subjx.chinese.methods.decision import Method
from subjx.chinese.methods.joint import JointMethod
from subjx.chinese.methods.rules import FIXED_RULES, PatternMethod, Quota, Rule, RuleMethod
from subjx.chinese.model import Model
from subjx.errors import InputError
from subjx.results import INTENSITIES, METHODS

_COUNT_NAMES = {"indicator": "delta", "sentiment": "mu"}
_METHODS_USING = {
    "threshold": ("joint",),
    "delta": ("rule1", "rule3", "rule3-both"),
    "mu": ("rule2", "rule3", "rule3-both"),
    "min_intensity": ("rule1", "rule2", "rule3", "rule3-both"),
}


class Settings(NamedTuple):
    method: str
    threshold: float
    rule: Rule

    @classmethod
    def choose(
        cls,
        model: Model,
        method: str,
        threshold: float | None,
        delta: int | None,
        mu: int | None,
        min_intensity: str | None,
    ) -> "Settings":
        """The model's fitted settings, except where one is given."""
        if method not in METHODS:
            raise InputError(f"There is no method {method!r}: choose one of {', '.join(METHODS)}.")
        given = zip(_METHODS_USING.items(), (threshold, delta, mu, min_intensity), strict=True)
        for (name, methods), value in given:
            if value is not None and method not in methods:
                raise InputError(
                    f"The method {method} does not use {name}: drop it, or choose the method "
                    f"{' or '.join(methods)}."
                )
        if threshold is not None and not 0 < threshold < 1:
            raise InputError(
                f"The threshold is a probability above 0 and below 1, not {threshold}."
            )
        if any(count is not None and (count < 1 or count % 1) for count in (delta, mu)):
            raise InputError("delta and mu count words: give a whole number from 1 up.")
        if min_intensity not in (None, *INTENSITIES):
            raise InputError(
                f"There is no intensity {min_intensity!r}: choose low, medium or high."
            )
        counts = {"indicator": delta, "sentiment": mu}
        rule = {
            kind: Quota(counts[kind] or quota.words, min_intensity or quota.intensity)
            for kind, quota in {**model.rules, **FIXED_RULES}.get(method, {}).items()
        }
        return cls(method, threshold or model.threshold, rule)

    def as_dict(self) -> dict[str, Any]:
        settings: dict[str, Any] = {"method": self.method}
        if self.method == "joint":
            settings["threshold"] = self.threshold
        for kind, quota in self.rule.items():
            settings |= {_COUNT_NAMES[kind]: quota.words, f"{kind}_intensity": quota.intensity}
        return settings


def build_method(model: Model, settings: Settings) -> Method:
    if settings.method == "joint":
        return JointMethod(model.knowledge, model.weights, settings.threshold)
    if settings.method == "patterns":
        return PatternMethod(model.knowledge)
    return RuleMethod(settings.rule, needs_all=settings.method == "rule3-both")

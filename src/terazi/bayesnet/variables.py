"""Variables and their states by name, as networks and joint tables share them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from terazi.compute.arrays import MISSING, Ints
from terazi.messages.errors import InputError
from terazi.messages.names import locate
from terazi.messages.translation import gettext
from terazi.messages.wording import listing, quote

Names = str | Iterable[str]
Given = Mapping[str, Any] | None


class Variables:
    def __init__(self, states: Mapping[str, Sequence[Any]]) -> None:
        self.names = [str(name) for name in states]
        self.states = [tuple(map(str, each)) for each in states.values()]
        self._numbers = {name: number for number, name in enumerate(self.names)}
        self._no_evidence = np.full(len(self.names), MISSING, dtype=np.int32)
        if not self.names:
            raise InputError(gettext("There is no variable."))
        for name, each in zip(self.names, self.states, strict=True):
            if not each or len(set(each)) < len(each):
                message = gettext("{name} needs states, each with a name of its own.")
                raise InputError(message.format(name=quote(name)))

    def number(self, name: str) -> int:
        known = self._numbers.get(name)
        return (
            locate(name, self.names, gettext("There is no variable {name}."))
            if known is None
            else known
        )

    def numbers(self, names: Names | None) -> list[int]:
        """None means all."""
        if names is None:
            return list(range(len(self.names)))
        return [self.number(name) for name in ([names] if isinstance(names, str) else names)]

    def state(self, variable: int, state: Any) -> int:
        states = self.states[variable]
        if state in states:
            return states.index(state)
        return locate(
            state,
            states,
            gettext("{variable} has no state {name}."),
            variable=quote(self.names[variable]),
        )

    def evidence(self, given: Given) -> Ints:
        evidence = self._no_evidence.copy()
        for name, state in (given or {}).items():
            variable = self.number(name)
            evidence[variable] = self.state(variable, state)
        return evidence

    def both(self, first: Given, second: Given) -> Ints | None:
        """The two together, or None if they contradict each other."""
        one, other = self.evidence(first), self.evidence(second)
        clash = (one != other) & (one != MISSING) & (other != MISSING)
        return None if clash.any() else np.maximum(one, other)

    def named(
        self, variables: list[int] | None, values: Iterable[float]
    ) -> dict[str, dict[str, float]]:
        """From a value for each state of each variable, end to end. None means all."""
        names, states, remaining = self.names, self.states, iter(values)
        if variables is not None:
            names, states = [names[v] for v in variables], [states[v] for v in variables]
        named: dict[str, dict[str, float]] = {}
        for name, own_states in zip(names, states, strict=True):
            named[name] = own = {}
            for state in own_states:  # twice as quick as dict(zip()), which a small query notices
                own[state] = next(remaining)
        return named


def impossible(given: Given) -> InputError:
    evidence = listing([f"{name}={state}" for name, state in (given or {}).items()])
    message = gettext("The evidence {evidence} is impossible: its probability is 0.")
    return InputError(message.format(evidence=evidence))

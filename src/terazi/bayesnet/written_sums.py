"""One sum written out: its formula, each term with the numbers put in, and the total."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from terazi.bayesnet.sums import Factor, Factorisation, Sum, Term
from terazi.compute.arrays import MISSING, Ints
from terazi.messages.abridging import Extent, cut_note, ended
from terazi.messages.document import Block, number
from terazi.messages.equations import added, as_fraction, decimal_from_log, equation, significant
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.wording import listing, sentences

MOST_NUMBERS = 100_000
"""In the terms of a whole working."""
NUMBERS_SHOWN = 32
"""In the terms of one sum, of which at least two are shown."""
FACTORS_SHOWN = 24
FACTORS_WITHOUT_TERMS = 4
NAMES_SHOWN = 8


@dataclass(frozen=True)
class WrittenSum:
    """`name` is as in P(A=true), and `total` its value as it is shown."""

    name: str
    total: str
    lines: list[str]
    facts: dict[str, Any]


@dataclass(frozen=True, eq=False)
class SumWriter:
    """The variables of `case` are together called X, outside the factors."""

    joint: Factorisation
    extent: Extent
    case: frozenset[int] = frozenset()

    def check_length(self, sums: Iterable[Sum]) -> None:
        if not self.extent.whole:
            return
        if sum(each.n_numbers for each in sums) > MOST_NUMBERS:
            message = gettext(
                "The whole working is over the limit of {limit:,} numbers. Use --steps for its"
                " start."
            )
            raise InputError(message.format(limit=MOST_NUMBERS))

    def name(self, own: Sequence[int], given: Sequence[int], states: Ints) -> str:
        """As in P(A=true | B=false)."""

        def side(variables: Sequence[int]) -> str:
            named = [each for each in variables if each not in self.case]
            case = "X" if len(named) < len(variables) else ""
            return ", ".join(filter(None, [self._listed(named, states), case]))

        return _probability(side(own), side(given))

    def write(self, summed: Sum, order: Sequence[int]) -> WrittenSum:
        """`order` has the known variables as they are to be named."""
        name, terms = self.name(order, [], summed.known), summed.terms(self._n_shown(summed))
        log = self.joint.log_probability(summed.known) if summed.hidden else terms[0].log
        total = decimal_from_log(log)
        factors = [self._factor(each, summed.known) for each in summed.factors]
        formula = self._product(factors, FACTORS_SHOWN if terms else FACTORS_WITHOUT_TERMS)
        if summed.hidden:
            lines = equation(name, f"Σ[{self._listed(summed.hidden, summed.known)}] {formula}")
            lines += [line for term in terms for line in self._term(summed, term)]
            addends = ended([decimal_from_log(term.log) for term in terms], summed.n_terms)
            lines += equation(name, added(addends) if terms else "", total)
        elif len(summed.factors) == 1:
            lines = equation(name, self._numbers(terms[0]), total)
        else:
            lines = equation(name, formula)
            lines += equation(f"= {self._numbers(terms[0])}", total, indent=6)
        facts = {
            "event": self._states(order, summed.known),
            "variables": [
                self.joint.variables.names[v] for each in summed.factors for v in each.own
            ],
            "n_terms": summed.n_terms,
            "terms": [
                {
                    "states": self._states(summed.hidden, term.states),
                    "factors": term.entries,
                    "product": math.exp(term.log),
                }
                for term in terms
            ],
            "total": math.exp(log),
        }
        return WrittenSum(name, total, lines, facts)

    def introduction(self, summed: Sum) -> str:
        """What is multiplied, what is summed over, and what is left out."""
        names, used = self.joint.variables.names, set(summed.factors)
        unused = [names[v] for each in self.joint.factors if each not in used for v in each.own]
        hidden = listing([names[each] for each in summed.hidden], NAMES_SHOWN)
        if len(summed.factors[0].own) > 1:
            method = gettext("Take the rows of the table that fit.")
        else:
            method = gettext("Multiply each variable's probability given its parents.")
        summing = gettext("Sum over the states of {variables}.").format(variables=hidden)
        left_out = gettext("Leave out what cannot change the result: {variables}.").format(
            variables=listing(unused, NAMES_SHOWN)
        )
        return sentences(method, summing if hidden else "", left_out if unused else "")

    def cut_notes(self, summed: Sum) -> list[Block]:
        shown, n_terms, n_factors = self._n_shown(summed), summed.n_terms, len(summed.factors)
        if shown == n_terms:
            sentence = gettext("A product shows the first {shown:,} of its {total:,} factors.")
            return cut_note(sentence, self.extent.count(n_factors, FACTORS_SHOWN), n_factors)
        if summed.n_numbers <= MOST_NUMBERS:
            sentence = gettext("A sum shows the first {shown:,} of its {total:,} terms.")
            return cut_note(sentence, shown, n_terms)
        message = gettext(
            "A sum has {total} terms, too many to write out. Its total is still exact."
        )
        count = number(n_terms, ",") if n_terms < 10**12 else decimal_from_log(math.log(n_terms))
        return [message.format(total=count)]

    def _n_shown(self, summed: Sum) -> int:
        if summed.hidden and summed.n_numbers > MOST_NUMBERS:
            return 0  # a few of so many would say nothing of the total
        return self.extent.count(summed.n_terms, max(2, NUMBERS_SHOWN // len(summed.factors)))

    def _factor(self, factor: Factor, states: Ints) -> str:
        """A variable whose state is not among `states` stands alone."""
        return _probability(self._listed(factor.own, states), self._listed(factor.parents, states))

    def _term(self, summed: Sum, term: Term) -> list[str]:
        # Of many hidden variables the last are named, since those change from term to term.
        named = summed.hidden[-self.extent.count(len(summed.hidden), NAMES_SHOWN) :]
        start = "…, " if len(named) < len(summed.hidden) else ""
        numbers = f"{start}{self._listed(named, term.states)}: {self._numbers(term)}"
        product = decimal_from_log(term.log) if len(term.entries) > 1 else ""
        return equation(numbers, product, indent=4)

    def _numbers(self, term: Term) -> str:
        return self._product([_table_entry(each) for each in term.entries], FACTORS_SHOWN)

    def _product(self, factors: list[str], most: int) -> str:
        return " × ".join(ended(self.extent.first(factors, most), len(factors)))

    def _listed(self, variables: Sequence[int], states: Ints) -> str:
        names, shown = self.joint.variables.names, self.extent.first(variables, NAMES_SHOWN)
        items = [
            names[v] if states[v] == MISSING else _stated(names[v], self._state(v, states))
            for v in shown
        ]
        return ", ".join(ended(items, len(variables)))

    def _state(self, variable: int, states: Ints) -> str:
        return str(self.joint.variables.states[variable][states[variable]])

    def _states(self, variables: Sequence[int], states: Ints) -> dict[str, str]:
        return {self.joint.variables.names[v]: self._state(v, states) for v in variables}


def _stated(variable: str, state: str) -> str:
    """A band such as >25 needs no equals sign."""
    return variable + state if state.startswith(("<", ">")) else f"{variable}={state}"


def _probability(event: str, condition: str) -> str:
    return f"P({event} | {condition})" if condition else f"P({event})"


def _table_entry(value: float) -> str:
    """As it would be typed: 0.025, but 7/78."""
    fraction = as_fraction(value, 100)
    return str(fraction) if fraction and 10_000 % fraction.denominator else significant(value)


def known_variables(states: Ints) -> list[int]:
    return [int(each) for each in np.flatnonzero(states != MISSING)]

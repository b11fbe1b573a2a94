"""Directed acyclic graphs, given as each variable's parents. Variables are numbers."""

import graphlib
from collections.abc import Iterable, Sequence

from terazi.messages.errors import InputError
from terazi.messages.translation import gettext

Parents = Sequence[Sequence[int]]


def parents_first(parents: Parents, names: Sequence[str]) -> list[int]:
    try:
        return list(graphlib.TopologicalSorter(dict(enumerate(parents))).static_order())
    except graphlib.CycleError as error:
        cycle = " → ".join(names[variable] for variable in error.args[1])
        message = gettext("The arcs form a cycle: {cycle}. Remove one of them.")
        raise InputError(message.format(cycle=cycle)) from None


def ancestors(parents: Parents, variables: Iterable[int]) -> set[int]:
    """The variables themselves included."""
    reached, waiting = set(variables), list(variables)
    while waiting:
        new = set(parents[waiting.pop()]) - reached
        reached |= new
        waiting += new
    return reached


def moral_graph(parents: Parents, variables: Iterable[int]) -> dict[int, set[int]]:
    """Each variable's neighbours once families are joined. `variables` must hold their parents."""
    neighbours: dict[int, set[int]] = {variable: set() for variable in variables}
    for variable in neighbours:
        family = {variable, *parents[variable]}
        for member in family:
            neighbours[member] |= family - {member}
    return neighbours


def d_separated(parents: Parents, first: set[int], second: set[int], given: set[int]) -> bool:
    """Lauritzen's test: `given` parts the two in the moral graph of all their ancestors."""
    neighbours = moral_graph(parents, ancestors(parents, first | second | given))
    reached, waiting = first - given, list(first - given)
    while waiting:
        new = neighbours[waiting.pop()] - reached - given
        reached |= new
        waiting += new
    return not reached & second

"""The genetic algorithm, over genomes that are arrays of whole numbers."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from terazi.compute.arrays import Array, Bools, Floats, Longs
from terazi.compute.cancellation import checkpoint
from terazi.messages.abridging import Extent

TOURNAMENT = 3
MOST_BREEDINGS_TRACED = 2


class Generation(NamedTuple):
    genomes: Array
    fitness: Floats


class Breeding(NamedTuple):
    """`entrants` is [parent, child, entrant], and `parents` [parent, child]. `inherited` marks the
    parts that came from the second parent. Child 0 gave way to the fittest of the last generation.
    """

    entrants: Longs
    parents: Longs
    inherited: Bools
    crossed: Array


@dataclass(frozen=True, eq=False)
class Lineage:
    """The first `generations` in full, with the `breedings` between them, and every generation's
    `best` and `mean` fitness. The first is the random start.
    """

    extent: Extent
    generations: list[Generation] = field(default_factory=list)
    breedings: list[Breeding] = field(default_factory=list)
    best: list[float] = field(default_factory=list)
    mean: list[float] = field(default_factory=list)

    def add(self, generation: Generation, breeding: Breeding | None = None) -> None:
        usable = generation.fitness[np.isfinite(generation.fitness)]
        self.best.append(float(generation.fitness.max()))
        self.mean.append(float(usable.mean()) if len(usable) else np.nan)
        if self.extent.whole or len(self.breedings) < MOST_BREEDINGS_TRACED:
            self.generations.append(generation)
            self.breedings.extend([breeding] if breeding else [])


def evolve(
    population: Array,
    fitness: Callable[[Array], Floats],
    mutate: Callable[[Array], Array],
    generations: int,
    random: np.random.Generator,
    lineage: Lineage | None = None,
) -> tuple[Array, Floats]:
    """The fittest genome, and the best fitness of each generation, which never falls.

    Parents win tournaments; a child takes each part along the genome's first axis from either.
    `mutate` gives a new array.
    """
    size = len(population)
    scores = fitness(population)
    history = []
    if lineage:
        lineage.add(Generation(population, scores))
    for _ in range(generations):
        checkpoint()
        entrants = random.integers(size, size=(2, size, TOURNAMENT))
        winners = scores[entrants].argmax(axis=2, keepdims=True)
        mothers, fathers = parents = np.take_along_axis(entrants, winners, 2)[..., 0]
        crossed, inherited = population[mothers], random.random(population.shape[:2]) < 0.5
        crossed[inherited] = population[fathers][inherited]
        children = mutate(crossed)
        children[0] = population[scores.argmax()]
        population, scores = children, fitness(children)
        history.append(scores.max())
        if lineage:
            breeding = Breeding(entrants, parents, inherited, crossed)
            lineage.add(Generation(population, scores), breeding)
    return population[scores.argmax()], np.maximum(history, -1e300)

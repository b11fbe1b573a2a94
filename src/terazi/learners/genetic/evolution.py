"""The genetic algorithm, over genomes that are arrays of whole numbers."""

from collections.abc import Callable

import numpy as np

from terazi.compute.arrays import Array, Floats
from terazi.compute.cancellation import checkpoint

TOURNAMENT = 3


def evolve(
    population: Array,
    fitness: Callable[[Array], Floats],
    mutate: Callable[[Array], Array],
    generations: int,
    random: np.random.Generator,
) -> tuple[Array, Floats]:
    """The fittest genome, and the best fitness of each generation, which never falls.

    Parents win tournaments; a child takes each part along the genome's first axis from either.
    """
    size = len(population)
    scores = fitness(population)
    history = []
    for _ in range(generations):
        checkpoint()
        entrants = random.integers(size, size=(2, size, TOURNAMENT))
        winners = scores[entrants].argmax(axis=2, keepdims=True)
        mothers, fathers = np.take_along_axis(entrants, winners, 2)[..., 0]
        children, inherited = population[mothers], random.random(population.shape[:2]) < 0.5
        children[inherited] = population[fathers][inherited]
        children = mutate(children)
        children[0] = population[scores.argmax()]
        population, scores = children, fitness(children)
        history.append(scores.max())
    return population[scores.argmax()], np.maximum(history, -1e300)

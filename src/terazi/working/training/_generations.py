"""A genetic search: its first generations in full, and then a line for each."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Array
from terazi.learners.genetic.evolution import TOURNAMENT, Breeding, Generation, Lineage
from terazi.messages.abridging import Extent, cut_note
from terazi.messages.document import Block, Grid
from terazi.messages.equations import decimal, operand, padded
from terazi.messages.translation import gettext
from terazi.working.training._rounds import rounds_grid, rounds_shown
from terazi.writers.explanation import Explanation

SMALL_POPULATION = 6
MOST_CHILDREN = 2
"""Of a larger population."""
MOST_GENOMES = 6


@dataclass(frozen=True, eq=False)
class Search:
    """`spell` writes a genome, and each gene that is not 0 costs `price`."""

    lineage: Lineage
    fittest: Array
    price: float
    spell: Callable[[Array], str]
    extent: Extent

    @property
    def size(self) -> int:
        return len(self.lineage.generations[0].genomes)

    @property
    def genomes_shown(self) -> range:
        return range(self.extent.count(self.size, MOST_GENOMES))

    @property
    def children_shown(self) -> range:
        is_small = self.size <= SMALL_POPULATION
        return range(1, self.size if is_small else self.extent.count(self.size, MOST_CHILDREN + 1))

    def working(self) -> Explanation:
        lineage = self.lineage
        method = gettext(
            "Each parent wins a tournament of {count} genomes drawn at random. Crossover takes each"
            " part of the child from parent A or B by the toss of a coin, and mutation then changes"
            " a few genes. The fittest genome lives on unchanged, as genome 1."
        )
        blocks = self._population(0)
        blocks.append(method.format(count=TOURNAMENT))
        for index, breeding in enumerate(lineage.breedings):
            blocks += self._breeding(index + 1, breeding) + self._population(index + 1)
        shown = rounds_shown(len(lineage.best), self.extent)
        blocks += rounds_grid(
            [gettext("generation"), gettext("best"), gettext("mean")],
            gettext("The fitness by generation:"),
            shown,
            lambda i: [str(i), _fitness(lineage.best[i]), padded(lineage.mean[i])],
        )
        blocks.append(
            gettext("The fittest genome is {genome}.").format(genome=self.spell(self.fittest))
        )
        facts = {
            "price": self.price,
            "populations": [self._facts(index) for index in range(len(lineage.generations))],
            "generations": [
                {"generation": i, "best": lineage.best[i], "mean": lineage.mean[i]} for i in shown
            ],
            "fittest": self.fittest.astype(int),
        }
        return Explanation(blocks, facts)

    def _population(self, index: int) -> list[Block]:
        genomes, fitness = self.lineage.generations[index]
        cells = []
        for member in self.genomes_shown:
            size, put_in = np.count_nonzero(genomes[member]), ""
            if np.isfinite(fitness[member]):
                score = fitness[member] + self.price * size
                put_in = f"{operand(score)} − {decimal(self.price)} × {size} = "
            cells.append(
                [str(member + 1), self.spell(genomes[member]), put_in + _fitness(fitness[member])]
            )
        if index:
            caption = gettext("Generation {number:,}:").format(number=index)
        else:
            caption = gettext("Generation 0, the start:")
        grid = Grid(["", gettext("genome"), gettext("fitness")], cells, caption, labels=2)
        note = gettext("These are {shown:,} of the {total:,} genomes.")
        return [grid, *cut_note(note, len(cells), self.size)]

    def _breeding(self, index: int, breeding: Breeding) -> list[Block]:
        before, after = self.lineage.generations[index - 1 : index + 1]
        cells = []
        for child in self.children_shown:
            sides = "".join("B" if each else "A" for each in breeding.inherited[child])
            crossed, mutated = breeding.crossed[child], after.genomes[child]
            count = np.count_nonzero(crossed != mutated)
            steps = [
                (gettext("parent A"), *self._tournament(before, breeding, 0, child)),
                (gettext("parent B"), *self._tournament(before, breeding, 1, child)),
                (gettext("crossover"), self.spell(crossed), sides),
                (
                    gettext("mutation"),
                    self.spell(mutated),
                    gettext("changed: {count:,}").format(count=count),
                ),
            ]
            cells += [["" if place else str(child + 1), *step] for place, step in enumerate(steps)]
        header = [gettext("child"), gettext("step"), gettext("genome"), gettext("how")]
        caption = gettext(
            "Breeding generation {number:,}. A tournament lists its genomes, with their fitness:"
        )
        note = gettext("These are {shown:,} of the {total:,} children.")
        return [
            *([Grid(header, cells, caption.format(number=index), labels=4)] if cells else []),
            *cut_note(note, len(self.children_shown), self.size - 1),
        ]

    def _tournament(
        self, before: Generation, breeding: Breeding, side: int, child: int
    ) -> tuple[str, str]:
        winner, entrants = breeding.parents[side, child], breeding.entrants[side, child]
        listed = " ".join(f"{each + 1} ({_fitness(before.fitness[each])})" for each in entrants)
        return self.spell(before.genomes[winner]), f"{listed} → {winner + 1}"

    def _facts(self, index: int) -> dict[str, object]:
        genomes, fitness = self.lineage.generations[index]
        children = []
        for child in self.children_shown if index else ():
            breeding = self.lineage.breedings[index - 1]
            children.append(
                {
                    "child": child + 1,
                    "tournaments": breeding.entrants[:, child] + 1,
                    "parents": breeding.parents[:, child] + 1,
                    "crossed": breeding.crossed[child].astype(int),
                    "mutated": genomes[child].astype(int),
                }
            )
        count = len(self.genomes_shown)
        return {
            "genomes": genomes[:count].astype(int),
            "fitness": fitness[:count],
            "children": children,
        }

    def genes_shown(self) -> list[int]:
        """Those of the fittest genome, and then of the others in the order in which they come."""
        genomes = [self.fittest, self.lineage.generations[0].genomes[: len(self.genomes_shown)]]
        for index, breeding in enumerate(self.lineage.breedings):
            parents = breeding.parents[:, self.children_shown].T
            genomes.append(self.lineage.generations[index].genomes[parents])
            genomes.append(self.lineage.generations[index + 1].genomes[: len(self.genomes_shown)])
        genes = np.concatenate([each.ravel() for each in genomes])
        return list(dict.fromkeys(genes[genes > 0].tolist()))


def _fitness(value: float) -> str:
    return padded(value if value > -1e99 else -np.inf)

"""Choosing the order in which variables are summed out, which decides the cost of inference."""

import heapq
import math
from collections.abc import Callable, Sequence

from terazi.bayesnet.graph import Parents, moral_graph

Graph = dict[int, set[int]]
HOPELESS_DEGREE = 40


def cliques(parents: Parents, sizes: Sequence[int]) -> list[tuple[int, ...]]:
    """Each variable in its turn, then its neighbours at that moment, in their order.

    Neither greedy rule always wins, so the cheaper result is taken.
    """

    def min_weight(graph: Graph, variable: int) -> tuple[float, ...]:
        return (math.prod(sizes[other] for other in (variable, *graph[variable])),)

    def min_fill(graph: Graph, variable: int) -> tuple[float, ...]:
        neighbours = graph[variable]
        new_edges = sum(len(neighbours - graph[other]) - 1 for other in neighbours)
        return new_edges, *min_weight(graph, variable)

    # A variable with one state ties nothing together.
    families = [[each for each in family if sizes[each] > 1] for family in parents]
    orders = [
        _eliminate(moral_graph(families, range(len(sizes))), rule)
        for rule in (min_fill, min_weight)
    ]
    return min(orders, key=lambda order: sum(math.prod(sizes[v] for v in each) for each in order))


def _eliminate(
    graph: Graph, rule: Callable[[Graph, int], tuple[float, ...]]
) -> list[tuple[int, ...]]:
    def cost(variable: int) -> tuple[float, ...]:
        degree = len(graph[variable])
        return (math.inf, degree) if degree > HOPELESS_DEGREE else rule(graph, variable)

    costs = {variable: cost(variable) for variable in graph}
    heap, eliminated = sorted((each, variable) for variable, each in costs.items()), {}
    while heap:
        queued_cost, variable = heapq.heappop(heap)
        if variable in eliminated or queued_cost != costs[variable]:
            continue
        neighbours = eliminated[variable] = graph.pop(variable)
        changed = set(neighbours)
        for other in neighbours:
            graph[other].discard(variable)
            if new := neighbours - graph[other] - {other}:
                graph[other] |= new
                changed |= graph[other]
        for other in changed:
            costs[other] = cost(other)
            heapq.heappush(heap, (costs[other], other))
    turn = {variable: index for index, variable in enumerate(eliminated)}
    return [
        (variable, *sorted(neighbours, key=turn.__getitem__))
        for variable, neighbours in eliminated.items()
    ]

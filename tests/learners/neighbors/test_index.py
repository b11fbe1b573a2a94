import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from terazi.learners.neighbors import index as index_module
from terazi.learners.neighbors.index import Index


def brute_force(points, caps, query, k, squared, allowed):
    gaps = np.abs(points - query)
    distances = np.where(
        allowed, np.minimum(gaps**2 if squared else gaps, caps).sum(axis=1), np.inf
    )
    farthest = np.sort(distances)[min(k, len(points)) - 1]
    return set(np.flatnonzero(allowed & (distances <= farthest * (1 + 1e-9))))


def check(points, caps, queries, k, squared, units=None, own=None):
    seen = 0
    for found in Index(points, caps, squared=squared).search(queries, k, units, own):
        for place, query in enumerate(queries[found.span]):
            part = slice(*found.bounds[place : place + 2])
            allowed = np.full(len(points), True) if units is None else units != own[seen]
            assert set(found.points[part]) == brute_force(points, caps, query, k, squared, allowed)
            assert (np.diff(found.distances[part]) >= -1e-9 * found.distances[part][1:]).all()
            seen += 1
    assert seen == len(queries)


@pytest.mark.kernel
@given(
    size=st.integers(1, 200),
    numeric=st.integers(0, 3),
    nominal=st.integers(0, 3),
    k=st.integers(1, 9),
    squared=st.booleans(),
    grain=st.sampled_from([0, 1, 8]),
    scale=st.sampled_from([1e-30, 1, 1e30]),
    seed=st.integers(0, 99),
)
def test_the_search_equals_brute_force(size, numeric, nominal, k, squared, grain, scale, seed):
    random = np.random.default_rng(seed)
    numbers = random.normal(size=(size + 5, numeric)).round(grain) * scale
    points = np.hstack([numbers, random.integers(-1, 4, (size + 5, nominal))])
    caps = np.array([np.inf] * numeric + [1.0] * nominal)
    check(points[:size], caps, points[-8:], k, squared)


@pytest.mark.parametrize("width", [3, 40])
def test_it_is_exact_on_many_points_and_passes_over_a_query_s_own_unit(width):
    points = np.random.default_rng(0).normal(size=(40_000, width))
    units = np.arange(len(points)) // 3
    check(points, np.full(width, np.inf), points[:40], 5, True, units, units[:40])


def test_it_tells_apart_points_that_float32_cannot():
    points = np.array([[0.0], [1e9], *([1e9 + step] for step in range(1, 80))])
    check(points, np.array([np.inf]), points + 0.25, 2, True)


def test_many_ties_are_answered_in_bounded_batches(monkeypatch):
    monkeypatch.setattr(index_module, "NEIGHBOURS_AT_ONCE", 100)
    points = np.zeros((90, 1))
    batches = list(Index(points, np.ones(1), squared=True).search(points, 1))
    assert max(len(batch.points) for batch in batches) <= 190
    assert sum(len(batch.points) for batch in batches) == 90 * 90


@pytest.mark.kernel
def test_the_search_by_matrix_products_is_exact_too(monkeypatch):
    monkeypatch.setattr(index_module, "LEAST_POINTS_FOR_PRODUCTS", 0)
    points = (
        np.random.default_rng(0).integers(3, size=(70, 40)) * 1e-3
        + np.arange(70)[:, None] // 35 * 1e3
    )
    check(points, np.full(40, np.inf), np.vstack([points[::7], points[:1] + 1e30]), 3, True)


@pytest.mark.kernel
@pytest.mark.parametrize("k", [1, 4, 150])
@pytest.mark.parametrize("grain", [0, 8])
def test_products_taken_in_parts_lose_no_neighbour(monkeypatch, k, grain):
    for name, value in [
        ("LEAST_POINTS_FOR_PRODUCTS", 0),
        ("POINTS_AT_ONCE", 64),
        ("QUERIES_AT_ONCE", 4),
        ("NEIGHBOURS_AT_ONCE", 5),
    ]:
        monkeypatch.setattr(index_module, name, value)
    points = (0.3 * np.random.default_rng(k).normal(size=(150, 32))).round(grain)
    units = np.arange(len(points)) // 2
    check(points, np.full(32, np.inf), points[::15], k, True, units, units[::15].copy())

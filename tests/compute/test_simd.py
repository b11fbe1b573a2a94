"""Each vector operation, compiled, against NumPy."""

import os
import subprocess
import sys
from pathlib import Path

import numba
import numpy as np
import pytest

from terazi.compute import simd
from terazi.compute.simd import LANES


@numba.njit
def apply_each(first, second, start, vectors):
    a, b = simd.load(first, start), simd.load(second, start)
    simd.store(vectors, start, a + b)
    simd.store(vectors, start + LANES, a - b)
    simd.store(vectors, start + 2 * LANES, a * b)
    simd.store(vectors, start + 3 * LANES, a * b + a)
    simd.store(vectors, start + 4 * LANES, simd.least(a, b))
    simd.store(vectors, start + 5 * LANES, simd.greatest(a, b))
    simd.store(vectors, start + 6 * LANES, simd.splat(start))
    simd.store(vectors, start + 7 * LANES, simd.splat(0.1))
    simd.store(vectors, start + 8 * LANES, simd.splat(1e300))
    bits = simd.at_most(a, b)
    return simd.summed(a), bits, simd.lowest_bit(bits)


@pytest.mark.kernel
def test_each_operation_equals_numpy_s():
    random = np.random.default_rng(0)
    for start in range(LANES):
        # Quarters add and multiply exactly, in any order, fused or not.
        first, second = random.integers(-9, 9, (2, 2 * LANES)).astype(np.float32) / 4
        a, b = first[start : start + LANES], second[start : start + LANES]
        b[: start + 1] = a[: start + 1] - 1
        b[start] = a[start]
        vectors = simd.aligned(10 * LANES)

        total, bits, lowest = apply_each(first, second, start, vectors)

        expected = [a + b, a - b, a * b, a * b + a, np.minimum(a, b), np.maximum(a, b)]
        expected += [np.full(LANES, each, np.float32) for each in (start, 0.1, np.inf)]
        assert vectors.tolist() == np.pad(np.concatenate(expected), (start, LANES - start)).tolist()
        assert total == a.sum()
        assert [bool(bits >> lane & 1) for lane in range(64)] == [*(a <= b), *[False] * 32]
        assert lowest == start


ON_A_GENERIC_PROCESSOR = """from tests.compute import test_simd
test_simd.test_each_operation_equals_numpy_s()
print(*test_simd.apply_each.inspect_asm().values())"""


def test_each_operation_equals_numpy_s_on_a_processor_without_avx():
    settings = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "NUMBA_DISABLE_JIT": "0"}
    process = subprocess.run(
        [sys.executable, "-c", ON_A_GENERIC_PROCESSOR],
        env=os.environ | settings,
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert process.returncode == 0, process.stderr
    assert "apply_each" in process.stdout
    assert not any(register in process.stdout for register in ("%ymm", "%zmm"))


@pytest.mark.parametrize("shape", [(1,), (3, 5), (2, LANES)])
def test_aligned_arrays_are_zeros_that_start_on_a_cache_line(shape):
    for array in [simd.aligned(*shape) for _ in range(20)]:
        assert (array.shape, array.ctypes.data % 64, array.any()) == (shape, 0, False)

"""Vectors of 32 float32 for kernels, which LLVM maps to the processor's own vector registers.

Numba vectorises only simple loops, through memory; these stay in registers. Uncompiled, a vector
is a NumPy array.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from terazi.compute.arrays import Singles

LANES = 32
_VECTOR = ir.VectorType(ir.FloatType(), LANES)


def aligned(*shape: int) -> Singles:
    """Zeros that start on a cache line. A vector that straddles two takes far longer to store."""
    size = math.prod(shape)
    room = np.zeros(size + 16, dtype=np.float32)
    start = -room.ctypes.data % 64 // 4
    return room[start : start + size].reshape(shape)


def load(array: Singles, start: int) -> Singles:
    return array[start : start + LANES].copy()


def store(array: Singles, start: int, vector: Singles) -> None:
    array[start : start + LANES] = vector


def splat(value: Any) -> Singles:
    with np.errstate(over="ignore"):  # as compiled, too large a value becomes infinite
        return np.full(LANES, value, dtype=np.float32)


def least(first: Singles, second: Singles) -> Singles:
    return np.minimum(first, second)


def greatest(first: Singles, second: Singles) -> Singles:
    return np.maximum(first, second)


def summed(vector: Singles) -> float:
    return float(vector.sum())


def at_most(first: Singles, second: Singles) -> int:
    """A bit for each lane in which `first` is not above `second`."""
    return sum(1 << int(lane) for lane in np.flatnonzero(first <= second))


def lowest_bit(bits: int) -> int:
    return (int(bits) & -int(bits)).bit_length() - 1


class _Lanes(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes_type: Any) -> None:
        super().__init__(manager, lanes_type, _VECTOR)  # type: ignore[no-untyped-call]


_lanes = _Lanes()


def _compile_as(
    function: Any, result: Any, takes: tuple[Any, ...], emit: Callable[..., Any]
) -> None:
    """Make kernels replace calls of `function` by what `emit(call, *arguments)` builds."""

    def typer(*given: Any) -> Any:
        fits = len(given) == len(takes) and all(map(isinstance, given, takes))
        return result if fits else None

    fixed: Any = {
        1: lambda a: typer(a),
        2: lambda a, b: typer(a, b),
        3: lambda a, b, c: typer(a, b, c),
    }[len(takes)]
    type_callable(function)(lambda _: fixed)
    lower_builtin(function, *takes)(
        lambda context, builder, signature, values: emit(
            _Call(context, builder, signature), *values
        )
    )


class _Call:
    """One call being compiled."""

    def __init__(self, context: Any, builder: Any, signature: Any) -> None:
        self.context, self.builder, self.types = context, builder, signature.args

    def address(self, array: Any, start: Any) -> Any:
        data = self.context.make_array(self.types[0])(self.context, self.builder, array).data
        return self.builder.bitcast(self.builder.gep(data, [start]), _VECTOR.as_pointer())

    def load(self, array: Any, start: Any) -> Any:
        return self.builder.load(self.address(array, start), align=4)

    def store(self, array: Any, start: Any, vector: Any) -> Any:
        self.builder.store(vector, self.address(array, start), align=4)
        return self.context.get_dummy_value()

    def splat(self, value: Any) -> Any:
        single = self.context.cast(self.builder, value, self.types[0], types.float32)
        first = self.builder.insert_element(_VECTOR(None), single, ir.IntType(32)(0))
        return self.builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))

    def least(self, first: Any, second: Any) -> Any:
        return self.builder.select(self.builder.fcmp_ordered("<", first, second), first, second)

    def greatest(self, first: Any, second: Any) -> Any:
        return self.builder.select(self.builder.fcmp_ordered(">", first, second), first, second)

    def summed(self, vector: Any) -> Any:
        while (half := vector.type.count // 2) > 0:
            places = (list(range(start, start + half)) for start in (0, half))
            masks = (ir.VectorType(ir.IntType(32), half)(each) for each in places)
            vector = self.builder.fadd(
                *(self.builder.shuffle_vector(vector, vector, m) for m in masks)
            )
        return self.builder.extract_element(vector, ir.IntType(32)(0))

    def at_most(self, first: Any, second: Any) -> Any:
        bits = self.builder.bitcast(
            self.builder.fcmp_ordered("<=", first, second), ir.IntType(LANES)
        )
        return self.builder.zext(bits, ir.IntType(64))

    def lowest_bit(self, bits: Any) -> Any:
        return self.builder.cttz(bits, cgutils.true_bit)


def _arithmetic(instruction: str) -> Callable[..., Any]:
    return lambda call, *pair: getattr(call.builder, instruction)(*pair, flags=("contract",))


_PAIR = (_Lanes, _Lanes)
_compile_as(load, _lanes, (types.Array, types.Integer), _Call.load)
_compile_as(store, types.none, (types.Array, types.Integer, _Lanes), _Call.store)
_compile_as(splat, _lanes, (types.Number,), _Call.splat)
_compile_as(least, _lanes, _PAIR, _Call.least)
_compile_as(greatest, _lanes, _PAIR, _Call.greatest)
_compile_as(summed, types.float32, (_Lanes,), _Call.summed)
_compile_as(at_most, types.int64, _PAIR, _Call.at_most)
_compile_as(lowest_bit, types.int64, (types.Integer,), _Call.lowest_bit)
_compile_as(operator.add, _lanes, _PAIR, _arithmetic("fadd"))
_compile_as(operator.sub, _lanes, _PAIR, _arithmetic("fsub"))
_compile_as(operator.mul, _lanes, _PAIR, _arithmetic("fmul"))

"""A vector of 16 numbers (SIMD lanes) for compiled code, with one lane for each query.

Numba has no vector type, and does not vectorise loops reliably. This module exposes LLVM's vector
type, which works on every processor. Each lane rounds exactly as a single number would.
"""

import hashlib
import operator
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from prlab.numerics import ties
from prlab.numerics.arrays import Array

LANES = 16

# Untyped, because callers do not pass an intrinsic's first parameter.
intrinsic: Any = numba.extending.intrinsic

_FILES = [*sorted(Path(__file__).parent.glob("*.py")), Path(ties.__file__)]
_SOURCES = b"".join(path.read_bytes() for path in _FILES)
# Compiled code allocates nothing, so it can do without counting references to arrays.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Callable[..., Any]) -> Any:
    """Compiles a function that Python calls, and caches the machine code on disk.

    Numba notices edits to the function's own file only. It names its cache files after the
    function, so adding a hash of this package to the name makes any edit here recompile it.
    """
    function.__qualname__ += "_" + hashlib.sha256(_SOURCES).hexdigest()[:12]
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    # A read-only install without a home folder has nowhere to put the cache.
    with suppress(RuntimeError):
        compiled.enable_caching()
    return compiled


def inlined(function: Callable[..., Any]) -> Any:
    """Compiles a function that only other compiled code calls, and inlines it there."""
    options: dict[str, Any] = _OPTIONS | {"forceinline": True, "no_cpython_wrapper": True}
    return numba.njit(**options)(function)


def rows_of_lanes(rows: int, dtype: type = np.float64) -> Array:
    """An empty (rows, LANES) array, aligned to a cache line so that loading a row is fast."""
    raw: Array = np.empty((rows + 1) * LANES, dtype)
    return raw[-raw.ctypes.data % 64 // raw.itemsize :][: rows * LANES].reshape(rows, LANES)


class Lanes(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Lanes) -> None:
        lane = manager.lookup(kind.dtype).get_value_type()
        super().__init__(manager, kind, ir.VectorType(lane, LANES))


def _operation(name: Any, result: Callable[..., Any], emit: Callable[..., Any]) -> Any:
    """Define `name` on lanes by the type of its `result` and the LLVM code to `emit`."""

    def typer(a: Any, b: Any) -> Any:
        return result(a) if isinstance(a, Lanes) and a == b else None

    type_callable(name)(lambda context: typer)
    lower_builtin(name, Lanes, Lanes)(lambda context, builder, _, args: emit(builder, *args))


def _extreme(which: str, builder: Any, a: Any, b: Any) -> Any:
    """The "min" or "max" of each lane. Assuming no NaN makes it a single instruction."""
    bits = 32 if a.type.element == ir.FloatType() else 64
    signature = ir.FunctionType(a.type, [a.type, a.type])
    name = f"llvm.{which}num.v{LANES}f{bits}"
    function = cgutils.get_or_insert_function(builder.module, signature, name)
    return builder.call(function, [a, b], fastmath=["nnan", "nsz"])


_MASK = Lanes(types.boolean)
_operation(operator.add, lambda a: a, ir.IRBuilder.fadd)
_operation(operator.sub, lambda a: a, ir.IRBuilder.fsub)
_operation(operator.mul, lambda a: a, ir.IRBuilder.fmul)
_operation(operator.le, lambda a: _MASK, lambda builder, a, b: builder.fcmp_ordered("<=", a, b))


@intrinsic
def minimum(typing: Any, a: Any, b: Any) -> Any:
    return a(a, a), lambda context, builder, _, args: _extreme("min", builder, *args)


@intrinsic
def maximum(typing: Any, a: Any, b: Any) -> Any:
    return a(a, a), lambda context, builder, _, args: _extreme("max", builder, *args)


@intrinsic
def sqrt(typing: Any, lanes: Any) -> Any:
    """The square root of each lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind = ir.FunctionType(args[0].type, [args[0].type])
        name = f"llvm.sqrt.v{LANES}f{lanes.dtype.bitwidth}"
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args)

    return lanes(lanes), emit


@intrinsic
def where(typing: Any, mask: Any, a: Any, b: Any) -> Any:
    return a(mask, a, a), lambda context, builder, _, args: builder.select(*args)


@intrinsic
def any_lane(typing: Any, mask: Any) -> Any:
    """Whether any lane is true."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits = builder.bitcast(args[0], ir.IntType(LANES))
        return builder.icmp_unsigned("!=", bits, bits.type(0))

    return types.boolean(mask), emit


def _shuffle(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(ir.IntType(32), LANES)(lanes))


@intrinsic
def splat(typing: Any, value: Any) -> Any:
    """A vector with the same value in every lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = ir.VectorType(args[0].type, LANES)(ir.Undefined)
        return _shuffle(builder, builder.insert_element(vector, args[0], _FIRST), [0] * LANES)

    return Lanes(value)(value), emit


@intrinsic
def min_of_lanes(typing: Any, lanes: Any) -> Any:
    """The smallest of the lanes."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = args[0]
        for level in range(1, LANES.bit_length()):
            partners = [lane ^ (LANES >> level) for lane in range(LANES)]
            vector = _extreme("min", builder, vector, _shuffle(builder, vector, partners))
        return builder.extract_element(vector, _FIRST)

    return lanes.dtype(lanes), emit


_FIRST = ir.IntType(32)(0)


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind, index = signature.args[:2]
    indices = cgutils.unpack_tuple(builder, args[1])
    indices = [context.cast(builder, i, t, types.intp) for i, t in zip(indices, index, strict=True)]
    array = context.make_array(kind)(context, builder, args[0])
    return cgutils.get_item_pointer(context, builder, kind, array, indices)


@intrinsic
def load(typing: Any, array: Any, index: Any) -> Any:
    """LANES consecutive numbers of a contiguous array, starting at `array[index]`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = context.get_value_type(signature.return_type)
        address = builder.bitcast(_address(context, builder, signature, args), vector.as_pointer())
        return builder.load(address, align=1)

    return Lanes(array.dtype)(array, index), emit


@intrinsic
def store(typing: Any, array: Any, index: Any, lanes: Any) -> Any:
    """The reverse of `load`. Floats are converted if the array holds integers."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        vector = context.get_value_type(Lanes(array.dtype))
        address = builder.bitcast(_address(context, builder, signature, args), vector.as_pointer())
        value = args[2] if array.dtype == lanes.dtype else builder.fptosi(args[2], vector)
        builder.store(value, address, align=1)

    return types.none(array, index, lanes), emit

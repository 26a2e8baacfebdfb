"""Eight numbers at once, for kernels whose rows are too short for LLVM to vectorise by itself.

`load(matrix, row, column)` gives eight neighbouring cells, `+ - * /` work on them lane by lane (with a plain number on
the right too), and `store` puts them back. LLVM turns these into whatever vector instructions the processor has.
Lanes hold float32, float64, or int32 when loaded from any integers; mixing two kinds gives the more general.
Integer lanes can only be added. `load_wide` gives 32, which every row of scores or of hidden units is a multiple of.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from rubricate.compiled.arrays import address, member

LANES, WIDE = 8, 32
_WORD = ir.IntType(32)


def padded(width: int, multiple: int = LANES) -> int:
    return -(-width // multiple) * multiple


class _Lanes(types.Type):
    def __init__(self, dtype: Any, count: int = LANES) -> None:
        self.dtype, self.count = dtype, count
        super().__init__(f"Lanes({dtype}, {count})")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _Lanes) -> None:
        super().__init__(manager, kind, ir.VectorType(manager.lookup(kind.dtype).get_value_type(), kind.count))


_SINGLE = _Lanes(types.float32)


def _common(left: _Lanes, right: Any) -> _Lanes:
    dtypes = {left.dtype, right.dtype if isinstance(right, _Lanes) else types.float32}
    return _Lanes(next(dtype for dtype in (types.float64, types.float32, types.int32) if dtype in dtypes), left.count)


def _loaded(matrix: Any, count: int) -> _Lanes:
    return _Lanes(types.int32 if isinstance(matrix.dtype, types.Integer) else matrix.dtype, count)


def _shuffle(builder: Any, value: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(value, value, ir.Constant(ir.VectorType(_WORD, len(order)), order))


def _convert(context: Any, builder: Any, value: Any, kind: Any, wanted: _Lanes) -> Any:
    vector = context.get_value_type(wanted)
    if kind == wanted:
        return value
    if not isinstance(kind, _Lanes):
        number = context.cast(builder, value, kind, wanted.dtype)
        return _shuffle(builder, builder.insert_element(vector(None), number, _WORD(0)), [0] * wanted.count)
    if kind.dtype == types.int32:
        return builder.sitofp(value, vector)
    return (builder.fpext if wanted.dtype == types.float64 else builder.fptrunc)(value, vector)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    index = [(arguments[i], signature.args[i]) for i in (1, 2)]
    return address(context, builder, signature.args[0], arguments[0], index)


def _read(context: Any, builder: Any, signature: Any, place: Any) -> Any:
    lanes = signature.return_type
    vector = ir.VectorType(context.get_data_type(signature.args[0].dtype), lanes.count)
    cells = builder.load(builder.bitcast(place, vector.as_pointer()), align=1, typ=vector)
    return builder.sext(cells, context.get_value_type(lanes)) if lanes.dtype == types.int32 else cells


def _loader(count: int) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _read(context, builder, signature, _address(context, builder, signature, arguments))

    return intrinsic(lambda _, matrix, row, column: (_loaded(matrix, count)(matrix, row, column), build))


load, load_wide = _loader(LANES), _loader(WIDE)


@intrinsic
def load_if_any(_: Any, matrix: Any, row: Any, column: Any) -> Any:
    """As `load_wide`, and zeros for a row past the matrix's end. A branch there would often be mispredicted."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        place = _address(context, builder, signature, arguments)
        blank = ir.VectorType(context.get_data_type(matrix.dtype), WIDE)(None)
        nowhere = context.insert_unique_const(builder.module, f"blank.{matrix.dtype}", blank)
        number = context.cast(builder, arguments[1], row, types.intp)
        exists = builder.icmp_signed("<", number, member(context, builder, matrix, arguments[0], "shape", 0))
        chosen = builder.select(exists, place, builder.bitcast(nowhere, place.type))
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return _read(context, builder, signature, chosen)

    return _loaded(matrix, WIDE)(matrix, row, column), build


@intrinsic
def zeros(_: Any, matrix: Any) -> Any:
    """Wide lanes of the kind that the matrix gives, to sum its rows in."""
    lanes = _loaded(matrix, WIDE)
    return lanes(matrix), lambda context, *_: context.get_value_type(lanes)(None)


@intrinsic
def store(_: Any, matrix: Any, row: Any, column: Any, value: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        vector = ir.VectorType(context.get_data_type(matrix.dtype), value.count)
        if isinstance(matrix.dtype, types.Integer):  # rounds towards 0; the value must be in range
            cells = builder.trunc(builder.fptosi(arguments[3], ir.VectorType(_WORD, value.count)), vector)
        else:
            cells = _convert(context, builder, arguments[3], value, _Lanes(matrix.dtype, value.count))
        place = _address(context, builder, signature, arguments)
        builder.store(cells, builder.bitcast(place, vector.as_pointer()), align=1)

    return types.void(matrix, row, column, value), build


@intrinsic
def prefetch(_: Any, array: Any, index: Any, offset: Any) -> Any:
    """Ask for the memory `offset` bytes after `array[index]`, which is needed soon. No address is wrong."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        byte, word = ir.IntType(8), ir.IntType(32)
        row, extra = (context.cast(builder, arguments[i], signature.args[i], types.intp) for i in (1, 2))
        distance = builder.add(builder.mul(row, member(context, builder, array, arguments[0], "strides", 0)), extra)
        place = cgutils.pointer_add(
            builder, member(context, builder, array, arguments[0], "data"), distance, byte.as_pointer()
        )
        kind = ir.FunctionType(ir.VoidType(), [place.type, word, word, word])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [place, word(0), word(3), word(1)])  # to be read, kept near, as data

    return types.void(array, index, offset), build


@intrinsic
def nibbles(_: Any, matrix: Any, row: Any, column: Any, shift: Any) -> Any:
    """Four bits, from `shift` on, of each of eight bytes."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lanes = signature.return_type
        cells = _read(context, builder, signature, _address(context, builder, signature, arguments))
        moved = builder.lshr(cells, _convert(context, builder, arguments[3], shift, lanes))
        return builder.and_(moved, ir.Constant(cells.type, [15] * LANES))

    return _loaded(matrix, LANES)(matrix, row, column, shift), build


@intrinsic
def spread(_: Any, number: Any) -> Any:
    """The same number in every lane."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _convert(context, builder, arguments[0], number, _SINGLE)

    return _SINGLE(number), build


def _larger(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", left, right), left, right)


def _fused(instruction: str) -> Callable[..., Any]:
    def build(builder: Any, left: Any, right: Any) -> Any:
        if left.type.element == _WORD and instruction == "fadd":
            return builder.add(left, right)
        return getattr(builder, instruction)(left, right, flags=["contract"])

    return build


def _define(function: Any, instruction: Callable[..., Any]) -> None:
    def result(left: Any, right: Any) -> _Lanes | None:
        return _common(left, right) if isinstance(left, _Lanes) else None

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pairs = zip(arguments, signature.args, strict=True)
        return instruction(builder, *(_convert(context, builder, *pair, signature.return_type) for pair in pairs))

    type_callable(function)(lambda context: result)
    for right in (_Lanes, types.Number):
        lower_builtin(function, _Lanes, right)(build)


def maximum(left: Any, right: Any) -> Any:
    """The larger value in each lane."""


def exceeds(left: Any, right: Any) -> Any:
    """1 in each lane where the left value is larger, else 0."""


def minimum(left: Any, right: Any) -> Any:
    """The smaller value in each lane."""


_define(maximum, _larger)
_define(minimum, lambda builder, left, right: builder.select(builder.fcmp_ordered("<", left, right), left, right))
_define(exceeds, lambda builder, left, right: builder.uitofp(builder.fcmp_ordered(">", left, right), left.type))
for _name, _instruction in {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}.items():
    _define(getattr(operator, _name), _fused(_instruction))
    _define(getattr(operator, f"i{_name}"), _fused(_instruction))


def _reduction(combine: Callable[..., Any]) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        value = arguments[0]
        for distance in (4, 2, 1):
            value = combine(builder, value, _shuffle(builder, value, [lane ^ distance for lane in range(LANES)]))
        return builder.extract_element(value, ir.IntType(32)(0))

    return intrinsic(lambda _, lanes: (lanes.dtype(lanes), build))


total = _reduction(_fused("fadd"))
largest = _reduction(_larger)


@intrinsic
def sqrt(_: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(arguments[0].type, [arguments[0].type])
        return builder.call(
            cgutils.get_or_insert_function(builder.module, kind, f"llvm.sqrt.v{lanes.count}f32"), arguments
        )

    return lanes(lanes), build


@intrinsic
def exp(_: Any, lanes: Any) -> Any:
    """e to the power of float32 lanes between -87 and 0, to six digits: 2^k e^r, with a Taylor series for e^r."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        x, add, multiply = arguments[0], _fused("fadd"), _fused("fmul")

        whole = ir.VectorType(_WORD, lanes.count)

        def constant(number: float) -> Any:
            return ir.Constant(x.type, [number] * lanes.count)

        k = builder.fptosi(add(builder, multiply(builder, x, constant(1 / math.log(2))), constant(-0.5)), whole)
        r = add(builder, x, multiply(builder, builder.sitofp(k, x.type), constant(-math.log(2))))
        series = constant(1 / math.factorial(6))
        for power in range(5, -1, -1):
            series = add(builder, multiply(builder, series, r), constant(1 / math.factorial(power)))
        exponent = builder.shl(k, ir.Constant(whole, [23] * lanes.count))
        return builder.bitcast(builder.add(builder.bitcast(series, whole), exponent), x.type)

    return lanes(lanes), build

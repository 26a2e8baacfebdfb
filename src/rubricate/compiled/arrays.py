"""Arrays in LLVM's IR: finding a cell, taking a view, and making a new array."""

from functools import reduce
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def member(context: Any, builder: Any, kind: Any, array: Any, name: str, *axis: int) -> Any:
    """An array's "data", or with an axis its "shape" or "strides"."""
    return builder.extract_value(array, [context.data_model_manager[kind].get_field_position(name), *axis])


def address(context: Any, builder: Any, kind: Any, array: Any, index: list[tuple[Any, Any]]) -> Any:
    """Of one cell, given each axis's index and its type."""
    data, offset = member(context, builder, kind, array, "data"), None
    for axis, (value, number) in enumerate(index):
        place = context.cast(builder, value, number, types.intp)
        if kind.layout != "C":
            stride = member(context, builder, kind, array, "strides", axis)
            data = cgutils.pointer_add(builder, data, builder.mul(place, stride))
        elif axis:
            offset = builder.add(builder.mul(offset, member(context, builder, kind, array, "shape", axis)), place)
        else:
            offset = place
    return builder.gep(data, [offset]) if kind.layout == "C" else data


def view(context: Any, builder: Any, kind: Any, array: Any, index: list[tuple[Any, Any]], wanted: Any) -> Any:
    """`array[index]`, where each part is a number or a slice without a step. Its reference is not yet counted."""
    first, shape, strides = [], [], []
    for axis in range(kind.ndim):
        start, size = context.get_constant(types.intp, 0), member(context, builder, kind, array, "shape", axis)
        if axis < len(index) and index[axis][1] != types.slice2_type:
            first.append(index[axis])
            continue
        if axis < len(index):
            start, stop = (_within(builder, builder.extract_value(index[axis][0], end), size) for end in (0, 1))
            size = builder.select(builder.icmp_signed("<", start, stop), builder.sub(stop, start), size.type(0))
        first.append((start, types.intp))
        shape.append(size)
        strides.append(member(context, builder, kind, array, "strides", axis))
    members = {name: member(context, builder, kind, array, name) for name in ("meminfo", "parent", "itemsize")}
    members["data"], members["nitems"] = address(context, builder, kind, array, first), reduce(builder.mul, shape)
    members["shape"], members["strides"] = cgutils.pack_array(builder, shape), cgutils.pack_array(builder, strides)
    made = context.get_constant_undef(wanted)
    for name, value in members.items():
        made = builder.insert_value(made, value, context.data_model_manager[wanted].get_field_position(name))
    return made


def _within(builder: Any, end: Any, size: Any) -> Any:
    """An end of a slice, as Python takes it."""
    zero = size.type(0)
    end = builder.select(builder.icmp_signed("<", end, zero), builder.add(end, size), end)
    end = builder.select(builder.icmp_signed("<", end, zero), zero, end)
    return builder.select(builder.icmp_signed("<", end, size), end, size)


def _maker(*, cleared: bool) -> Any:
    """`np.empty` or `np.zeros`, on a cache line. Numba's own compile anew for each type, in a twentieth of a second."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        from numba.np.arrayobj import populate_array

        kind, given = signature.return_type, signature.args[0]
        sizes = [(arguments[0], given)]
        if isinstance(given, types.BaseTuple):
            sizes = list(zip(cgutils.unpack_tuple(builder, arguments[0]), given, strict=True))
        shape = [context.cast(builder, size, number, types.intp) for size, number in sizes]
        cell = context.get_data_type(kind.dtype)
        strides = [context.get_constant(types.intp, context.get_abi_sizeof(cell))]
        for size in reversed(shape):
            strides.insert(0, builder.mul(strides[0], size))
        memory = context.nrt.meminfo_alloc_aligned(builder, strides[0], 64)
        array, data = context.make_array(kind)(context, builder), context.nrt.meminfo_data(builder, memory)
        if cleared:
            cgutils.memset(builder, data, strides[0], 0)
        populate_array(array, builder.bitcast(data, cell.as_pointer()), shape, strides[1:], strides[-1], memory)
        return array._getvalue()

    def make(_: Any, shape: Any, dtype: Any) -> Any:
        n_axes = len(shape) if isinstance(shape, types.BaseTuple) else 1
        return types.Array(dtype.dtype, n_axes, "C")(shape, dtype), build

    return intrinsic(make)


empty, zeros = _maker(cleared=False), _maker(cleared=True)

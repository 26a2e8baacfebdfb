"""Lowering to LLVM's IR, in fewer instructions than Numba writes for indexing, loops and operators.

A negative index counts from the end only if it is written as a constant, since testing every index would slow both the
kernels and their compiling. With NUMBA_BOUNDSCHECK any other is an IndexError.
"""

import functools
import operator
from typing import Any

from numba import config, types
from numba.core import cgutils, lowering, typed_passes
from numba.core.compiler_machinery import register_pass
from numba.core.registry import cpu_target

from rubricate.compiled.arrays import address, member, view


class _Lower(lowering.Lower):
    def setup_function(self, fndesc: Any) -> None:
        super().setup_function(fndesc)
        if self.flags.no_compile and not fndesc.inline:  # a stage
            self.function.attributes.add("noinline")

    def lower_expr(self, resty: Any, expr: Any) -> Any:
        if expr.op in ("getiter", "iternext"):
            kind = self.typeof(expr.value.name)
            if kind == types.range_state64_type:
                return self._start_range(self.loadvar(expr.value.name))
            if kind == types.range_iter64_type:
                return self._next_in_range(self.loadvar(expr.value.name))
        return super().lower_expr(resty, expr)

    def lower_getitem(self, resty: Any, expr: Any, value: Any, index: Any, signature: Any) -> Any:
        if not _is_plain_indexing(signature):
            return super().lower_getitem(resty, expr, value, index, signature)
        given, wanted = self._indexing(value, index), signature.return_type
        if isinstance(wanted, types.Array):
            found = view(self.context, self.builder, *given, wanted)
            self.incref(wanted, found)
        else:
            found = self.builder.load(address(self.context, self.builder, *given))
        return self.context.cast(self.builder, found, wanted, resty)

    def lower_setitem(self, target_var: Any, index_var: Any, value_var: Any, signature: Any) -> Any:
        array, index = signature.args[:2]
        if not _is_plain_indexing(signature) or sum(kind != types.slice2_type for kind in _parts(index)) < array.ndim:
            return super().lower_setitem(target_var, index_var, value_var, signature)
        place = address(self.context, self.builder, *self._indexing(target_var, index_var))
        return self.builder.store(self._as(value_var, array.dtype), place)

    def lower_binop(self, resty: Any, expr: Any, op: Any) -> Any:
        signature = self.fndesc.calltypes[expr]
        left, right = self._as(expr.lhs, signature.args[0]), self._as(expr.rhs, signature.args[1])
        if op is operator.contains:  # only tuples are searched
            items = zip(cgutils.unpack_tuple(self.builder, left), signature.args[0], strict=True)
            matches = [
                self.context.generic_compare(self.builder, operator.eq, (kind, signature.args[1]), (item, right))
                for item, kind in items
            ]
            return functools.reduce(self.builder.or_, matches)
        result = self.context.get_function(*_resolved(op, *signature.args))(self.builder, (left, right))
        return self.context.cast(self.builder, result, signature.return_type, resty)

    def delvar(self, name: str) -> None:
        if self.context.data_model_manager[self.typeof(name)].contains_nrt_meminfo():
            super().delvar(name)

    def _as(self, variable: Any, kind: Any) -> Any:
        return self.context.cast(self.builder, self.loadvar(variable.name), self.typeof(variable.name), kind)

    def _indexing(self, array: Any, index: Any) -> tuple[Any, Any, list[tuple[Any, Any]]]:
        """The array's type and value, and each axis's index with its type."""
        kind, value, builder = self.typeof(array.name), self.loadvar(array.name), self.builder
        parts, kinds = [self.loadvar(index.name)], _parts(self.typeof(index.name))
        if isinstance(self.typeof(index.name), types.BaseTuple):
            parts = cgutils.unpack_tuple(builder, parts[0])
        pairs = []
        for axis, (part, number) in enumerate(zip(parts, kinds, strict=True)):
            if number == types.slice2_type:
                pairs.append((part, number))
                continue
            place = self.context.cast(builder, part, number, types.intp)
            size = member(self.context, builder, kind, value, "shape", axis)
            if isinstance(number, types.IntegerLiteral) and number.literal_value < 0:
                place = builder.add(place, size)
            if config.BOUNDSCHECK:
                with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", place, size)):
                    self.return_exception(IndexError, (f"an index is out of bounds at {self.loc.short()}",))
            pairs.append((place, types.intp))
        return kind, value, pairs

    def _start_range(self, numbers: Any) -> Any:
        """An iterator laid out as Numba's, whose count of what is left is not used."""
        start, stop, step = cgutils.unpack_tuple(self.builder, numbers, 3)
        following = cgutils.alloca_once_value(self.builder, start)
        return cgutils.make_anonymous_struct(self.builder, [following, stop, step, following])

    def _next_in_range(self, iterator: Any) -> Any:
        builder = self.builder
        following, stop, step = cgutils.unpack_tuple(builder, iterator, 3)
        number = builder.load(following)
        builder.store(builder.add(number, step, flags=["nsw"]), following)
        rises = builder.icmp_signed(">", step, step.type(0))
        goes_on = builder.select(rises, builder.icmp_signed("<", number, stop), builder.icmp_signed(">", number, stop))
        return cgutils.make_anonymous_struct(builder, [number, goes_on])


@functools.cache
def _resolved(op: Any, *arguments: Any) -> tuple[Any, Any]:
    """An operator's type, and its signature for these arguments."""
    function = cpu_target.typing_context.resolve_value_type(op)
    return function, function.get_call_type(cpu_target.typing_context, arguments, {})


def _parts(index: Any) -> list[Any]:
    return list(index) if isinstance(index, types.BaseTuple) else [index]


def _is_plain_indexing(signature: Any) -> bool:
    """Whether an array of numbers is indexed by numbers, and by slices without a step."""
    array, index = signature.args[:2]
    is_plain = all(isinstance(part, types.Integer) or part == types.slice2_type for part in _parts(index))
    return isinstance(array, types.Array) and isinstance(array.dtype, types.Number) and is_plain


@register_pass(mutates_CFG=True, analysis_only=False)
class Lowering(typed_passes.BaseNativeLowering):
    _name = "rubricate_lowering"
    lowering_class = _Lower

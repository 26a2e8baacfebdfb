"""A pass that swaps the commonest calls for instructions, where Numba would compile a function for each."""

from typing import Any

import numpy as np
from numba import types
from numba.core import ir
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.ir_utils import get_definition, guard
from numba.extending import intrinsic

from rubricate.compiled.arrays import empty, zeros


def _chooser(comparison: str) -> Any:
    """`min` or `max` of two numbers."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind, (left, right) = signature.return_type, arguments
        if isinstance(kind, types.Float):
            return builder.select(builder.fcmp_ordered(comparison, right, left), right, left)
        compare = builder.icmp_signed if getattr(kind, "signed", False) else builder.icmp_unsigned
        return builder.select(compare(comparison, right, left), right, left)

    def choose(context: Any, left: Any, right: Any) -> Any:
        kind = context.unify_types(types.unliteral(left), types.unliteral(right))
        return kind and (kind(kind, kind), build)

    return intrinsic(choose)


@intrinsic
def _to_int(_: Any, number: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.cast(builder, arguments[0], signature.args[0], signature.return_type)

    return (number if isinstance(number, types.Integer) else types.intp)(number), build


# By the function and the number of its arguments.
_SHORTCUTS = {
    (min, 2): _chooser("<"),
    (max, 2): _chooser(">"),
    (np.empty, 2): empty,
    (np.zeros, 2): zeros,
    (int, 1): _to_int,
}


@register_pass(mutates_CFG=False, analysis_only=False)
class Shortcuts(FunctionPass):
    _name = "rubricate_shortcuts"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            for call in block.find_exprs("call"):
                assignment = block.find_variable_assignment(call.func.name)
                if assignment and not call.kws:
                    shortcut = _SHORTCUTS.get((_named(state.func_ir, assignment.value), len(call.args)))
                    if shortcut:
                        assignment.value = ir.Global(call.func.name, shortcut, call.loc)
        return True


def _named(function: Any, value: Any) -> Any:
    """The object that a global name, or an attribute of one, stands for."""
    if isinstance(value, ir.Expr) and value.op == "getattr":
        return getattr(_named(function, guard(get_definition, function, value.value)), value.attr, None)
    return value.value if isinstance(value, ir.Global) else None

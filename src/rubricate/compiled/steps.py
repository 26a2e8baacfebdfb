"""Compiling a step no further than its callers need.

Numba optimises every callee and makes machine code of it, and then does both again inside each caller. A step is only
ever part of a kernel, so here it stays as LLVM's IR until that kernel is optimised.
"""

import functools
from collections.abc import Callable
from typing import Any

from numba import config, types
from numba.core import compiler
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, type_callable

from rubricate.compiled.internals import StepLibrary
from rubricate.compiled.pipeline import Pipeline


def register(function: Callable[..., Any], *, inline: bool) -> None:
    """Let compiled code call the function. A constant argument makes no variant of its own."""

    @functools.cache
    def compiled(*arguments: Any) -> Any:
        flags = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.nrt, flags.error_model, flags.forceinline = False, "numpy", inline
        contexts = cpu_target.typing_context, cpu_target.target_context
        library = StepLibrary(contexts[1].codegen(), function.__qualname__)
        return compiler.compile_extra(*contexts, function, arguments, None, flags, {}, library, Pipeline)

    @functools.wraps(function)  # for the names of its parameters
    def signature(*arguments: Any) -> Any:
        return compiled(*map(types.unliteral, arguments)).signature

    def call(context: Any, builder: Any, given: Any, arguments: Any) -> Any:
        result = compiled(*given.args)
        context.add_linking_libs([result.library, *result.library.callees])
        if config.BOUNDSCHECK:  # nothing else makes a step raise
            return context.call_internal(builder, result.fndesc, given, arguments)
        value = context.call_internal_no_propagate(builder, result.fndesc, given, arguments)[1]
        if context.enable_nrt:  # the step did not count the reference that it returns
            context.nrt.incref(builder, given.return_type, value)
        return value

    type_callable(function)(lambda context: signature)
    lower_builtin(function, types.VarArg(types.Any))(call)

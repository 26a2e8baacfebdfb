"""Numba's pipeline without the work that kernels have no use for, since a machine's first run waits for all of it."""

import functools
import gc
import sys
from typing import Any

from numba.core import compiler, typed_passes, untyped_passes
from numba.core.compiler_machinery import PassManager

from rubricate.compiled.internals import KernelLibrary
from rubricate.compiled.lowering import Lowering
from rubricate.compiled.shortcuts import Shortcuts

_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    Shortcuts,
    untyped_passes.GenericRewrites,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.IRLegalization,
    Lowering,
    typed_passes.NoPythonBackend,
)


class Pipeline(compiler.CompilerBase):
    def compile_extra(self, function: Any) -> Any:
        """The garbage collector rests meanwhile, since it would take a tenth of the time."""
        if function.__module__.startswith("rubricate."):
            _explain_pause()
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            return super().compile_extra(function)
        finally:
            if was_collecting:
                gc.enable()

    def define_pipelines(self) -> list[Any]:
        state = self.state
        state.typingctx = _Typing(state.typingctx)
        if state.library is None:
            state.library = KernelLibrary(state.targetctx.codegen(), state.func_id.func_qualname)
            state.library.enable_object_caching()
        manager = PassManager("rubricate")
        for stage in _PASSES:
            # Legalization says where references are dropped, and a step counts none.
            if state.flags.nrt or stage is not typed_passes.IRLegalization:
                manager.add_pass(stage)
        manager.finalize()
        return [manager]


@functools.cache
def _explain_pause() -> None:
    print("Compiling for this machine; later runs start at once.", file=sys.stderr, flush=True)


@functools.cache
class _Typing:
    """Numba's typing context with a memory: inference asks it again about every operator, round after round."""

    def __init__(self, context: Any) -> None:
        self._context = context
        self._known: dict[Any, Any] = {}

    def resolve_function_type(self, function: Any, arguments: Any, keywords: Any) -> Any:
        question = function, *arguments, *dict(keywords).items()
        if question not in self._known:
            self._known[question] = self._context.resolve_function_type(function, arguments, keywords)
        return self._known[question]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

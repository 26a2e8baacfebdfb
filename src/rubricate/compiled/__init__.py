"""Decorators for compiled code, and where that code is kept between runs.

Numba's own cache misses a change to a callee in another file, and prefers the install folder, which may be
read-only. So each module's kernels go in the user's cache folder, under a digest of every source that they use.
"""

import functools
import hashlib
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numpy.typing import NDArray
from platformdirs import user_cache_dir

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

_ROOT = Path(__file__).parents[2]
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the interpreter lock and is cached on disk."""
    compiled = numba.njit(function, nogil=True, **_OPTIONS)
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, _cache_folder(function.__module__)
    try:
        compiled._cache = _Cache(function)  # as `enable_caching` does
    except RuntimeError:  # no folder can be written, so every process compiles for itself
        pass
    finally:
        numba.config.CACHE_DIR = usual
    return cast(Function, compiled)


def step(function: Function) -> Function:
    """Compile a function that only kernels call. It allocates nothing, which spares it reference counting."""
    options = _OPTIONS | {"_nrt": False, "no_cpython_wrapper": True, "forceinline": True}
    # Left alone, Numba compiles a callee again for each constant argument.
    return cast(Function, numba.extending.register_jitable(**options)(function))


class _Cache(FunctionCache):
    """Numba imports its whole compiler, and SciPy if it is there, before it looks in the cache: a third of a second.

    Machine code needs only the runtime that allocates arrays. After a miss, the compiler sets itself up.
    """

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


def is_cold(module: str) -> bool:
    """Whether none of a module's kernels has been compiled yet, though there is a place to keep them."""
    folder = Path(_cache_folder(module))
    return os.access(folder.parent, os.W_OK) and not any(folder.glob("*/*.nbi"))


@functools.cache
def _cache_folder(module: str) -> str:
    digest = hashlib.sha256(numba.__version__.encode())
    waiting, seen = [module], {module}
    while waiting:
        source = _source(waiting.pop())
        digest.update(source)
        imported = {name.decode() for name in re.findall(rb"^from (rubricate\.[\w.]+) import", source, re.MULTILINE)}
        waiting += sorted(imported - seen)
        seen |= imported
    root = os.environ.get("NUMBA_CACHE_DIR") or user_cache_dir("rubricate")
    return str(Path(root, digest.hexdigest()[:16]))


@functools.cache
def _source(module: str) -> bytes:
    if not module.startswith("rubricate."):
        return Path(str(sys.modules[module].__file__)).read_bytes()
    path = _ROOT.joinpath(*module.split("."))
    return (path / "__init__.py" if path.is_dir() else path.with_suffix(".py")).read_bytes()


class _FirstRunNotice(event.Listener):
    """Says once why the program pauses. Loading a kernel from the cache raises no event."""

    given = False

    def on_start(self, started: Any) -> None:
        if not self.given and started.data["dispatcher"].py_func.__module__.startswith("rubricate."):
            self.given = True
            print("Compiling for this machine; later runs start at once.", file=sys.stderr, flush=True)

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _FirstRunNotice())

"""Where compiled kernels are kept between runs.

Numba's own cache misses a change to a callee in another file, prefers the install folder, which may be read-only,
imports the whole compiler before it looks, and fails for good on a damaged file. So each kernel is one checksummed
file in the user's cache folder, under a digest of every source that its module uses.
"""

import functools
import hashlib
import os
import re
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import NullCache
from numba.core.runtime import rtsys
from platformdirs import user_cache_dir

from rubricate.compiled.internals import from_bytes, to_bytes
from rubricate.files import replacing

_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(rb"^from (rubricate\.[\w.]+) import", re.MULTILINE)
_UNCOMPILED = {"rubricate.document", "rubricate.errors", "rubricate.files"}  # no kernel takes anything from these


class KernelCache(NullCache):
    def __init__(self, function: Callable[..., Any]) -> None:
        self._folder, self._name = _folder_of(function.__module__), function.__name__

    def load_overload(self, signature: Any, context: Any) -> Any:
        """None if the kernel must be compiled. Machine code needs only the runtime that allocates arrays."""
        try:
            data = self._path(signature, context.codegen()).read_bytes()
        except OSError:
            return None
        if data[:4] != _checksum(data[4:]) or len(data) == 4:
            return None
        rtsys.initialize(context)
        return from_bytes(context, data[4:])

    def save_overload(self, signature: Any, compiled: Any) -> None:
        """Where nothing can be written, every process compiles for itself."""
        if not compiled.library.has_dynamic_globals:  # such code holds addresses of this process
            data = to_bytes(compiled)
            with suppress(OSError), replacing(self._path(signature, compiled.codegen)) as file:
                file.write(_checksum(data) + data)

    def _path(self, signature: Any, codegen: Any) -> Path:
        variant = hashlib.sha256(repr((signature, codegen.magic_tuple())).encode())  # the types, and the processor
        return self._folder / f"{self._name}-{variant.hexdigest()[:16]}.nbc"


def is_cold(module: str) -> bool:
    """Whether none of a module's kernels has been compiled yet, though there is a place to keep them."""
    folder = _folder_of(module)
    nearest = next(parent for parent in folder.parents if os.access(parent, os.F_OK))
    return os.access(nearest, os.W_OK) and not any(folder.glob("*.nbc"))


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)


@functools.cache
def _folder_of(module: str) -> Path:
    digest = hashlib.sha256(repr((numba.__version__, sys.implementation.cache_tag, numba.config.BOUNDSCHECK)).encode())
    waiting, seen = [module], {module, *_UNCOMPILED}
    while waiting:
        own, imported = _digest_and_imports(waiting.pop())
        digest.update(own)
        waiting += sorted(imported - seen)
        seen |= imported
    root = os.environ.get("NUMBA_CACHE_DIR") or user_cache_dir("rubricate")
    return Path(root, digest.hexdigest()[:16]).absolute()


@functools.cache
def _digest_and_imports(module: str) -> tuple[bytes, set[str]]:
    source = _source(module)
    return hashlib.sha256(source).digest(), {name.decode() for name in _IMPORT.findall(source)}


def _source(module: str) -> bytes:
    if not module.startswith("rubricate."):
        return Path(str(sys.modules[module].__file__)).read_bytes()
    path = _ROOT.joinpath(*module.split("."))
    return (path / "__init__.py" if path.is_dir() else path.with_suffix(".py")).read_bytes()

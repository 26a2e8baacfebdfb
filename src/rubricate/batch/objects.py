"""Files in object storage, named as in s3://bucket/key. Arrow takes the credentials from the environment."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, BinaryIO

from rubricate.errors import ReadError, UsageError
from rubricate.extras import require
from rubricate.readers import is_litter


def is_url(name: str) -> bool:
    return name.startswith(("s3://", "gs://"))


def locate(url: str) -> tuple[Any, str]:
    """Arrow's file system, and the path in it. A key is taken as it is written, with any `%`, `?` or `#`."""
    scheme, _, path = url.partition("://")
    bucket, _, key = path.rstrip("/").partition("/")
    if not re.fullmatch(r"[\w.-]+", bucket):  # the rest is not quoted, as it may hold a secret
        raise UsageError(f"An address has the form {scheme}://bucket/folder, with the credentials in the environment.")
    return _file_system(scheme, bucket), f"{bucket}/{key}" if key else bucket


def listing(url: str) -> list[tuple[str, int, int]]:
    """The URL, size and time in nanoseconds of one object, or of all in a folder, in the order of a walk on disk."""
    with _explained(url):
        system, path = locate(url)
        from pyarrow.fs import FileSelector, FileType

        found = [system.get_file_info(path)]
        if found[0].type == FileType.NotFound:
            raise ReadError(f"{url}: there is no such file.")
        if found[0].type == FileType.Directory:
            found = system.get_file_info(FileSelector(path, recursive=True))
            found = [one for one in found if one.is_file and not is_litter(one.path[len(path) :])]
    if not found:
        raise ReadError(f"{url}: the folder holds no files.")
    found.sort(key=lambda one: one.path.replace("/", "\0"))
    return [(f"{url[:5]}{one.path}", one.size, one.mtime_ns or 0) for one in found]


@contextmanager
def opened(url: str) -> Iterator[BinaryIO]:
    with _explained(url):
        system, path = locate(url)
        with system.open_input_file(path) as file:
            yield file


@cache
def _file_system(scheme: str, bucket: str) -> Any:
    require("cluster", "Object storage", "pyarrow")
    from pyarrow.fs import FileSystem

    return FileSystem.from_uri(f"{scheme}://{bucket}")[0]


@contextmanager
def _explained(url: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise ReadError(f"{url}: the storage cannot be read ({error}).") from None

"""Stands in for the reading of a file in a worker, for files that no reader is known to crash or hang on."""

from pathlib import Path

from batch import calls

from rubricate.server.work import uploads


def extract_one(work, upload, limit):
    if upload.source == "crash.pdf":
        calls.crash()
    if upload.source == "slow.pdf":
        Path(upload.data.decode() + ".begun").touch()
        calls.await_or_fill(Path(upload.data.decode()))
        upload = upload._replace(source="slow.txt")
    return uploads.extract_one(work, upload, limit)

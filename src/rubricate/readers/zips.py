"""ZIP files, opened in memory and within the limits: archives of documents, and the packages of DOCX and ODT."""

import shutil
import zipfile
from io import BytesIO

from rubricate.errors import ReadError
from rubricate.readers import limits

_ENTRY = b"PK\1\2"
_AES = 99


def open_zip(data: bytes, source: str) -> zipfile.ZipFile:
    # Listing millions of entries is slow, so count their marks first. Members that are ZIP files add some of theirs.
    limits.MEMBERS.check(data.count(_ENTRY) // 20, source)
    try:
        archive = zipfile.ZipFile(BytesIO(data))
    except zipfile.BadZipFile:
        raise ReadError(f"{source}: the file is damaged or cut short: its list of contents is missing.") from None
    limits.MEMBERS.check(len(archive.infolist()), source)
    return archive


def unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo, source: str, password: str | None = None) -> bytes:
    """A member's bytes: never more than the size that the archive states for it."""
    limits.FILE.check(member.file_size, source)
    if member.compress_type == _AES:
        raise ReadError(f"{source}: a ZIP archive with AES encryption cannot be read; unpack it first.")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # zipfile cannot bound the others
        raise ReadError(f"{source}: the ZIP archive uses a compression other than Deflate; unpack it first.")
    if member.flag_bits & 1 and not password:
        raise ReadError(f"{source}: the file is encrypted; give its password with --password.")
    unpacked = BytesIO()
    try:
        with archive.open(member, pwd=password.encode() if password else None) as stream:
            shutil.copyfileobj(stream, unpacked)
    except RuntimeError:
        raise ReadError(f"{source}: the password given with --password does not open the file.") from None
    return unpacked.getvalue()

"""Word files that were saved with a password."""

from io import BytesIO

import msoffcrypto
from msoffcrypto.exceptions import DecryptionError

from rubricate.errors import ReadError
from rubricate.readers import limits


def decrypt(data: bytes, source: str, password: str | None) -> bytes:
    """The DOC or DOCX file inside."""
    if password is None:
        raise ReadError(f"{source}: the file is encrypted; give its password with --password.")
    limits.BINARY_WORD.check(len(data), source)
    plain = BytesIO()
    try:
        file = msoffcrypto.OfficeFile(BytesIO(data))
        file.load_key(password=password)
        file.decrypt(plain)
    except DecryptionError:
        raise ReadError(f"{source}: the password given with --password does not open the file.") from None
    return plain.getvalue()

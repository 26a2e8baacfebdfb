"""Word's fields, which DOCX and RTF spell alike."""

import re

_HYPERLINK = re.compile(r'\s*HYPERLINK\s+(?:"([^"]+)"|([^\s"\\]+))', re.IGNORECASE)


def link_target(instruction: str) -> str | None:
    """Where a HYPERLINK field leads."""
    match = _HYPERLINK.match(instruction)
    return (match[1] or match[2]) if match else None

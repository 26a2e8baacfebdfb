"""Users' text made harmless for a terminal or a page."""

import re

# C0 and C1 controls but for tab and line feed, the overrides that reverse what follows them, and lone surrogates.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with U+FFFD for each character that a terminal would obey rather than show."""
    return _CONTROLS.sub(_stand_in, text)


def _stand_in(match: re.Match[str]) -> str:
    if match[0] == "\r":
        return "" if match.string.startswith("\n", match.end()) else "\n"
    return "\n" if match[0] in "\x0b\x0c\x85" else "\ufffd"

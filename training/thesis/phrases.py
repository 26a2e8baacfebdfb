"""Wordings drawn from the templates in phrases.toml."""

import re
import tomllib
from pathlib import Path
from random import Random

_TEMPLATES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_CHOICE = re.compile(r"\{([^{}]*)\}")
_NAME = re.compile(r"<(\w+)>")


def say(name: str, language: str, rng: Random) -> str:
    """One wording of the named template."""
    text, n_chosen = _TEMPLATES[language].get(name) or _TEMPLATES["both"].get(name), 1
    if text is None:
        return say(name.lower(), language, rng).upper()
    while n_chosen:
        text, n_chosen = _CHOICE.subn(lambda match: rng.choice(match[1].split("|")), text)
    return _NAME.sub(lambda match: say(match[1], language, rng), text)

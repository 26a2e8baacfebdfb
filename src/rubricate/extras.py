"""Saying which extra to install, before anything is imported from it."""

from importlib.util import find_spec

from rubricate.errors import RubricateError


def require(extra: str, purpose: str, *modules: str) -> None:
    if absent := [module for module in modules if find_spec(module) is None]:
        raise RubricateError(f'{purpose} needs {absent[0]}; install it with: pip install "rubricate[{extra}]"')

"""Signatures, docstrings and checks for keywords, which the extension module derives from the command's flags."""

import difflib
import inspect
from collections.abc import Iterable, Mapping

from ._native import Keyword


class UnknownKeyword(TypeError, ValueError):
    """Python raises a TypeError for this, and all other mistakes in keywords are a ValueError."""


def check(options: Mapping[str, object], known: Iterable[Keyword]) -> None:
    names = [keyword.name for keyword in known]
    for name in options:
        if name not in names:
            nearest = difflib.get_close_matches(name, names, n=1, cutoff=0.5)
            advice = f"the nearest is {nearest[0]}" if nearest else "help() lists them"
            raise UnknownKeyword(f"there is no keyword {name} here; {advice}")


def described(keywords: Iterable[Keyword]) -> str:
    """The part of a docstring that lists these keywords."""
    lines = ["", "", "Keywords:"]
    for keyword in keywords:
        choices = f" [{', '.join(keyword.choices)}]" if keyword.choices else ""
        lines.append(f"    {keyword.name}: {keyword.help}{choices}")
    return "\n".join(lines)


def signature(keywords: Iterable[Keyword]) -> inspect.Signature:
    """That of a method with these keywords, from which notebooks complete them."""
    kinds = inspect.Parameter
    parameters = [kinds(keyword.name, kinds.KEYWORD_ONLY, default=None) for keyword in keywords]
    return inspect.Signature([kinds("self", kinds.POSITIONAL_ONLY), *parameters, kinds("options", kinds.VAR_KEYWORD)])

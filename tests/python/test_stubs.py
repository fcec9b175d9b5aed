"""Checks `_commands.pyi` against the command's grammar. With UPDATE_STUBS=1, it writes that file anew."""

import json
import os

from conftest import ROOT
from tfidf_explorer import _native

STUBS = ROOT / "src/python/tfidf_explorer/_commands.pyi"

OPENING = """\
# Written from the command's flags by tests/python/test_stubs.py.
# fmt: off
from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias

from typing_extensions import TypedDict, Unpack

_Value: TypeAlias = str | float | PathLike[str] | tuple[int, int]
"""


def annotation(keyword):
    if keyword.is_switch:
        return "bool | None"
    if keyword.name == "format":
        return 'Literal["svg"] | None'
    # A label of a frame's index or columns may be of any type.
    if keyword.name in ("doc", "other", "group"):
        return "object"
    choices = [choice if choice.isdigit() else json.dumps(choice) for choice in keyword.choices]
    one = f"Literal[{', '.join(choices)}]" if choices else "_Value"
    return f"{one} | Sequence[{one}] | None" if keyword.is_repeatable else f"{one} | None"


def stubs():
    for_vectorizer = _native.vectorizer_keywords()
    shared = {keyword.name for keyword in for_vectorizer}
    lines = [OPENING, "class VectorizerOptions(TypedDict, total=False):"]
    lines += [f"    {keyword.name}: {annotation(keyword)}" for keyword in for_vectorizer]
    lines += ["", "class CorpusOptions(VectorizerOptions, total=False):"]
    lines += [f"    {one.name}: {annotation(one)}" for one in _native.corpus_keywords() if one.name not in shared]
    lines += ["", "class Commands:"]
    for command in _native.commands():
        # Corpus has a `report` of its own, which needs no file.
        if command.name != "report":
            parameters = "".join(f"{keyword.name}: {annotation(keyword)} = None, " for keyword in command.keywords)
            lines.append(f"    def {command.name}(self, *, {parameters}**options: Unpack[CorpusOptions]) -> Any:")
            lines.append(f'        """{command.help}."""')
    return "\n".join(lines) + "\n"


def test_the_stubs_have_every_command_and_keyword():
    if os.environ.get("UPDATE_STUBS"):
        STUBS.write_text(stubs(), encoding="utf-8", newline="\n")
    assert STUBS.read_text(encoding="utf-8") == stubs(), "run this test with UPDATE_STUBS=1"

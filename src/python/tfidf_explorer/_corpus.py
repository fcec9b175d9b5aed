"""A corpus, and the figures and the report that a notebook shows."""

from __future__ import annotations

import html
import inspect
import json
import os
import subprocess
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _PROGRAM, _keywords, _native
from ._commands import Commands
from ._frames import Table, frame_of, library_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._commands import CorpusOptions

_KEYWORDS = _native.corpus_keywords()


class Figure(str):
    """The SVG of a figure, which a notebook draws."""

    def _repr_svg_(self) -> str:
        return str(self)


class Report(str):
    """The HTML of the report, which a notebook shows."""

    def _repr_html_(self) -> str:
        # In a frame of its own, the page's style leaves the notebook alone.
        return f'<iframe sandbox srcdoc="{html.escape(self)}" style="width: 100%; height: 40em; border: 0"></iframe>'


class Corpus(Commands):
    """Documents that are read, counted and weighted once, with a method for each of the `tfidf` commands.

    The source is a path, a list of `pathlib.Path`, an iterable of texts, or a pandas or Polars frame. Without one, it
    is the sample corpus. A pandas index names the documents, and otherwise texts go by their position from 0.

    A method returns a data frame, or with format="svg" a figure. It also takes the keywords below, and then loads
    the documents again for that one answer.
    """

    def __init__(
        self, source: str | os.PathLike[str] | Iterable[Any] | None = None, **options: Unpack[CorpusOptions]
    ) -> None:
        _keywords.check(options, _KEYWORDS)
        self._options: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
        self._library = library_of(source)
        self._paths: list[str | os.PathLike[str]] = []
        self._table: Table | None = None
        if isinstance(source, str | os.PathLike):
            self._paths = [source]
        elif isinstance(source, list | tuple) and source and all(isinstance(item, os.PathLike) for item in source):
            self._paths = list(source)
        elif source is not None:
            self._table = Table.of(source)
            self._options.setdefault("id_column", self._table.index_column)
        self._loaded = self._load("info", self._options, stacklevel=3)

    def explore(self, *, no_mouse: bool = False) -> None:
        """Opens the explorer in the terminal, and returns when it is closed."""
        if not os.isatty(1):
            raise OSError("the explorer needs a terminal; in a notebook, call report() or another method")
        # It has a process of its own, since it takes over the keyboard and the signals for as long as that lives.
        command = [*_PROGRAM, *_native.explorer_flags({**self._options, "no_mouse": no_mouse})]
        rows = None
        if self._table is None:
            command += ["--", *(os.fspath(path) for path in self._paths)]
        else:
            command += ["--input-format", "jsonl", "-"]
            rows = "\n".join(map(json.dumps, self._table.rows())).encode()
        if status := subprocess.run(command, input=rows, check=False).returncode:
            raise OSError(f"the explorer ended with status {status}")

    def report(self, *, output: str | os.PathLike[str] | None = None, force: bool = False) -> Report:
        """One web page about the corpus. It is also written to any `output`, which only `force` replaces."""
        return Report(self._loaded.report(f"{self!r}.report()", output, force))

    def __repr__(self) -> str:
        source = ["..."] if self._table else [repr(os.fspath(path)) for path in self._paths]
        return f"Corpus({', '.join([*source, *(f'{name}={value!r}' for name, value in self._options.items())])})"

    def _load(self, command: str, options: dict[str, Any], stacklevel: int) -> _native.Loaded:
        loaded = _native.Loaded(command, options, self._paths, self._table.columns if self._table else None)
        for warning in loaded.warnings():
            warnings.warn(warning, stacklevel=stacklevel)
        return loaded

    def _ask(self, command: _native.Method, options: dict[str, Any]) -> Any:
        _keywords.check(options, [*command.keywords, *_KEYWORDS])
        changes_corpus = any(keyword.name in options for keyword in _KEYWORDS)
        options = {**self._options, **options}
        if self._table and options["id_column"] is None:
            options["id_column"] = self._table.index_column
        for name in ("doc", "other"):
            # A tuple is one label of a MultiIndex here, and not several values.
            if isinstance(options.get(name), tuple):
                options[name] = str(options[name])
        loaded = self._load(command.name, options, stacklevel=4) if changes_corpus else self._loaded
        answer = loaded.ask(command.name, options)
        for remark in answer.remarks:
            warnings.warn(remark, stacklevel=3)
        if answer.figure is not None:
            return Figure(answer.figure)
        columns = answer.columns
        # New documents are from a file, and keep the names that it gives them.
        labelled = answer.neighbour_columns + ([] if options.get("new") else answer.document_columns)
        if self._table and labelled:
            labels = self._table.labels(options["id_column"])
            for name in labelled:
                columns[name] = [labels.get(value, value) for value in columns[name]]
        return frame_of(columns, self._library, answer.summary) if columns else None


Corpus.__doc__ = inspect.cleandoc(Corpus.__doc__ or "") + _keywords.described(_KEYWORDS)

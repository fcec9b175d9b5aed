"""Conversions between data frames and the lists of values that the extension module takes and gives."""

import importlib.util
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

Columns = dict[str, list[Any]]


@dataclass
class Table:
    """Texts in memory, with their other columns. A missing value is None."""

    columns: Columns
    #: The column that names the documents unless `id_column` chooses another.
    index_column: str

    @classmethod
    def of(cls, source: Iterable[Any]) -> "Table":
        if isinstance(source, Mapping):
            raise ValueError("a dict would give only its keys; make a pandas Series or a frame of it")  # noqa: TRY004
        if library_of(source) is None:
            texts = [None if _is_nan(text) else text for text in source]
            for position, text in enumerate(texts):
                if not isinstance(text, str | None):
                    message = f"the text at position {position} is of {type(text)}, and not a string"
                    raise ValueError(message)  # noqa: TRY004 (every mistake in the input is a ValueError)
            columns = {"text": texts}
        else:
            columns = _columns_of(source)
        rows = len(next(iter(columns.values()), []))
        labels = source.index if library_of(source) == "pandas" else range(rows)  # type: ignore[attr-defined]
        name = "index"
        while name in map(str.lower, columns):
            name += "_"
        return cls({**columns, name: list(labels)}, name)

    def rows(self) -> Iterable[dict[str, str]]:
        for values in zip(*self.columns.values(), strict=True):
            yield {name: "" if value is None else str(value) for name, value in zip(self.columns, values, strict=True)}

    def labels(self, id_column: str) -> dict[str, Any]:
        """By its name, each document's label in the type that it came in."""
        return {str(label): label for label in self.columns.get(id_column, [])}


def library_of(source: object) -> str | None:
    """Which of pandas and Polars a frame or a series is from, if either."""
    packages = {kind.__module__.partition(".")[0] for kind in type(source).__mro__}
    return next((name for name in ("pandas", "polars") if name in packages and hasattr(source, "head")), None)


def _is_nan(value: object) -> bool:
    return isinstance(value, float) and math.isnan(value)


def _columns_of(source: Any) -> Columns:
    frame = source if hasattr(type(source), "columns") else source.to_frame("text")
    if library_of(frame) == "polars":
        return {series.name: [None if _is_nan(value) else value for value in series] for series in frame}
    columns = {str(name): series.astype(object).where(series.notna(), None).tolist() for name, series in frame.items()}
    if len(columns) < len(frame.columns):
        raise ValueError("two of the frame's columns have one name; rename or drop one")
    return columns


def frame_of(columns: dict[str, Any], library: str | None, summary: str | None) -> Any:
    """A frame of that library or, without one, of pandas unless only Polars is installed."""
    if library is None and not importlib.util.find_spec("pandas") and importlib.util.find_spec("polars"):
        library = "polars"
    if library == "polars":
        import polars

        return polars.DataFrame(columns, strict=False)
    try:
        import pandas
    except ImportError as error:
        raise ImportError("answers are data frames; install pandas or Polars") from error
    frame = pandas.DataFrame(columns, copy=False)
    frame.attrs["summary"] = summary
    return frame

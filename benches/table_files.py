"""Lays out one table in each format and, as a program, times one peer's reading of it and counting one day's words."""

import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

# Workbooks are seldom larger, and take a hundred times as long to write as the other formats.
WORKBOOK_ROWS = 50_000

# It has one row in 84.
DAY = "2024-01-01"

# The peers of each format, by the names that `readers` gives them.
PEERS = {
    ".csv": ("pandas", "pyarrow"),
    ".jsonl": ("pandas", "pyarrow"),
    ".xlsx": ("pandas", "pandas with calamine"),
    ".xls": ("pandas", "pandas with calamine"),
    ".ods": ("pandas", "pandas with calamine"),
    ".parquet": ("pandas", "pyarrow"),
}


def table(lines: Path, suffix: str) -> Path:
    """A file of lines as a table with an id, a text, a label, a number and a date."""
    path = lines.with_name(f"{lines.stem}-table{suffix}")
    if path.exists():
        return path
    import pandas

    texts = lines.read_text().splitlines()
    rows = range(len(texts))
    frame = pandas.DataFrame(
        {
            "id": [row + 1 for row in rows],
            "text": texts,
            "label": [f"group{row % 20}" for row in rows],
            "stars": [row % 5 + 1 for row in rows],
            "day": [f"2024-{row % 12 + 1:02}-{row % 28 + 1:02}" for row in rows],
        }
    )
    if suffix == ".csv":
        frame.to_csv(path, index=False)
    elif suffix == ".jsonl":
        frame.to_json(path, orient="records", lines=True)
    elif suffix == ".parquet":
        frame.to_parquet(path)
    elif suffix == ".xls":
        write_xls(frame.head(WORKBOOK_ROWS), path)
    elif suffix == ".ods":
        frame.head(WORKBOOK_ROWS).to_excel(path, index=False, engine="odf")
    else:
        as_text = {"options": {"strings_to_formulas": False, "strings_to_urls": False}}
        frame.head(WORKBOOK_ROWS).to_excel(path, index=False, engine="xlsxwriter", engine_kwargs=as_text)
    return path


def write_xls(frame: Any, path: Path) -> None:
    """pandas no longer writes this format."""
    import xlwt

    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet1")
    for row, cells in enumerate([frame.columns, *frame.itertuples(index=False)]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(str(path))


def readers(path: Path) -> dict[str, Callable[[], Any]]:
    import odf.opendocument  # noqa: F401
    import openpyxl  # noqa: F401
    import pandas
    import pyarrow.compute
    import pyarrow.csv
    import pyarrow.dataset
    import pyarrow.json
    import pyarrow.parquet
    import python_calamine  # noqa: F401
    import xlrd  # noqa: F401

    workbook: dict[str, Callable[[], Any]] = {
        "pandas": lambda: pandas.read_excel(path),
        "pandas with calamine": lambda: pandas.read_excel(path, engine="calamine"),
    }
    by_suffix: dict[str, dict[str, Callable[[], Any]]] = {
        ".csv": {
            "pandas": lambda: pandas.read_csv(path),
            # Without this option, pyarrow misreads or refuses a text that holds a line break.
            "pyarrow": lambda: pyarrow.csv.read_csv(
                path, parse_options=pyarrow.csv.ParseOptions(newlines_in_values=True)
            ),
        },
        ".jsonl": {
            "pandas": lambda: pandas.read_json(path, lines=True),
            "pyarrow": lambda: pyarrow.json.read_json(path),
        },
        ".xlsx": workbook,
        ".xls": workbook,
        ".ods": workbook,
        ".parquet": {
            "pandas": lambda: pandas.read_parquet(path),
            "pyarrow": lambda: pyarrow.parquet.read_table(path),
        },
    }
    return by_suffix[path.suffix]


def texts_of_day(table: Any) -> list[str]:
    import pandas
    import pyarrow.compute

    if isinstance(table, pandas.DataFrame):
        texts = table["text"][table["day"] == DAY].tolist()
    else:
        # Some of pyarrow's readers make dates of the days.
        day = pyarrow.scalar(DAY).cast(table["day"].type)
        texts = table["text"].filter(pyarrow.compute.equal(table["day"], day)).to_pylist()
    return list(texts)


if __name__ == "__main__":
    read = readers(Path(sys.argv[2]))[sys.argv[1]]
    start = time.perf_counter()
    counts = [Counter(text.split()) for text in texts_of_day(read())]
    assert counts
    print(time.perf_counter() - start)

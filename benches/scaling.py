"""Lays out the tables that are timed at two sizes and, as a program, times cosine Delta in NumPy on one."""

import csv
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path

import applying
import corpora

MANY_GROUPS = 10_000
FEW_GROUPS = 20
DELTA_WORDS = 200
FOLDS = 5


def table(path: Path, rows: int, text: Callable[[int], str], groups: int) -> Path:
    if not path.exists():
        with path.open("w", newline="") as file:
            csv.writer(file).writerows([("text", "label"), *((text(n), f"g{n % groups}") for n in range(rows))])
    return path


def many_groups(cache: Path, rows: int) -> Path:
    """Passages of 100 words in 10,000 groups."""
    words = corpora.gcide(cache).read_text().split()
    starts = random.Random(0).choices(range(len(words) - 100), k=rows)
    return table(
        cache / f"groups-{rows}.csv", rows, lambda n: " ".join(words[starts[n] : starts[n] + 100]), MANY_GROUPS
    )


def identical(cache: Path, rows: int) -> Path:
    text = "the quick brown fox jumps over the lazy dog"
    return table(cache / f"identical-{rows}.csv", rows, lambda _: text, FEW_GROUPS)


def log_lines(cache: Path, rows: int) -> Path:
    """One template, whose fields have from three values to a new one in each line."""
    chance = random.Random(0)

    def line(number: int) -> str:
        source = f"request r{number} from user u{chance.randrange(5000)} on host h{chance.randrange(20)}"
        return f"INFO {source} took {chance.randrange(900)} ms with status {chance.choice([200, 404, 500])}"

    return table(cache / f"logs-{rows}.csv", rows, line, FEW_GROUPS)


def delta_seconds(path: Path) -> float:
    """Five folds in f64, from counts that are ready."""
    import numpy
    from scipy.sparse import csr_array
    from sklearn.feature_extraction.text import CountVectorizer

    counts = CountVectorizer(max_features=DELTA_WORDS).fit_transform(applying.column(path, "text")).toarray()
    _, labels = numpy.unique(applying.column(path, "label"), return_inverse=True)
    start = time.perf_counter()
    rates = counts / numpy.maximum(counts.sum(axis=1, keepdims=True), 1)
    folds = numpy.argsort(numpy.argsort(labels, kind="stable")) % FOLDS
    for fold in range(FOLDS):
        learnt, groups = rates[folds != fold], labels[folds != fold]
        averaging = csr_array((1 / numpy.bincount(groups)[groups], (groups, numpy.arange(len(groups)))))
        group_means = averaging @ learnt
        means = group_means.mean(axis=0)
        deviations = numpy.sqrt((averaging @ learnt**2).mean(axis=0) - means**2)
        profiles = (group_means - means) / deviations
        profiles /= numpy.linalg.norm(profiles, axis=1, keepdims=True)
        (((rates[folds == fold] - means) / deviations) @ profiles.T).argmax(axis=1)
    return time.perf_counter() - start


if __name__ == "__main__":
    print(delta_seconds(Path(sys.argv[1])))

"""Lays out labelled passages for a grid of 24 classifiers and, as a program, has GridSearchCV go through it."""

import csv
import random
import sys
from pathlib import Path

import applying

PASSAGES = 2000
FOLDS = 5

# The same grid in our flags: 2 × 2 × 2 × 3.
OPTIONS = (
    *("--method", "linear", "--preset", "sklearn"),
    *("--vary", "stop-words=none,english", "--vary", "tf=count,log", "--vary", "idf=smooth,none", "--vary", "norm"),
)


def table(cache: Path) -> Path:
    """A seeded sample of the passages that the classifiers' race learns from."""
    path = cache / f"topics-grid-{PASSAGES}.csv"
    if not path.exists():
        with applying.topics(cache, 150).known.open(newline="") as file:
            header, *rows = csv.reader(file)
        with path.open("w", newline="") as file:
            csv.writer(file).writerows([header, *random.Random(0).sample(rows, PASSAGES)])
    return path


def best_accuracy(path: Path) -> float:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.model_selection import GridSearchCV, StratifiedKFold
    from sklearn.pipeline import Pipeline
    from sklearn.svm import LinearSVC

    pipeline = Pipeline([("tfidf", TfidfVectorizer()), ("svm", LinearSVC(class_weight="balanced"))])
    grid = {
        "tfidf__stop_words": [None, "english"],
        "tfidf__sublinear_tf": [False, True],
        "tfidf__use_idf": [True, False],
        "tfidf__norm": [None, "l1", "l2"],
    }
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=0)
    search = GridSearchCV(pipeline, grid, cv=folds, n_jobs=-1, refit=False)
    search.fit(applying.column(path, "text"), applying.column(path, "label"))
    return float(search.best_score_)


if __name__ == "__main__":
    print(best_accuracy(Path(sys.argv[1])))

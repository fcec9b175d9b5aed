"""Lays out the inputs of the races with new documents and, as a program, runs one peer on them.

A peer prints one answer for each new document, so that its accuracy can be set beside ours.
"""

import csv
import os
import random
import re
import sys
from dataclasses import dataclass
from pathlib import Path

import corpora

TOPICS = 20
NAMES = 100_000
# string_grouper's default.
LEAST_SIMILARITY = 0.8

TRADES = ["Trading", "Holdings", "Engineering", "Foods", "Partners", "Logistics", "Group", "Systems", "Bank", "& Sons"]
LEGAL_FORMS = ["Ltd", "Limited", "Inc.", "LLC", "GmbH", "plc", "Corp.", "Co.", ""]


@dataclass
class Task:
    known: Path
    new: Path
    answers: list[str]

    def accuracy(self, given: list[str]) -> float:
        return sum(one == right for one, right in zip(given, self.answers, strict=True)) / len(self.answers)


def topics(cache: Path, words: int) -> Task:
    """Passages of the Linux documentation, labelled by the twenty largest folders. No file is on both sides."""
    known, new = cache / f"topics-{words}.csv", cache / f"topics-{words}-new.csv"
    if not new.exists():
        folders = sorted(path for path in corpora.kernel(cache).iterdir() if path.is_dir())
        files = {folder.name: sorted(path for path in folder.rglob("*") if path.is_file()) for folder in folders}
        largest = sorted(files, key=lambda label: -sum(path.stat().st_size for path in files[label]))[:TOPICS]
        chance = random.Random(0)
        rows: dict[Path, list[tuple[str, str]]] = {known: [], new: []}
        for label in largest:
            for path in files[label]:
                side = rows[known if chance.random() < 0.6 else new]
                text = path.read_text(errors="replace").split()
                side.extend((" ".join(text[start : start + words]), label) for start in range(0, len(text), words))
        for table, passages in rows.items():
            with table.open("w", newline="") as file:
                csv.writer(file).writerows([("text", "label"), *passages])
    return Task(known, new, column(new, "label"))


def column(table: Path, name: str) -> list[str]:
    with table.open(newline="") as file:
        return [row[name] for row in csv.DictReader(file)]


def mistyped(name: str, chance: random.Random) -> str:
    """The name with a letter dropped, doubled or changed, and sometimes in capitals."""
    place = chance.randrange(1, len(name))
    slip = chance.choice(["", name[place] * 2, chance.choice("aeiourstn")])
    typed = name[:place] + slip + name[place + 1 :]
    return typed.upper() if chance.random() < 0.2 else typed


def names(cache: Path) -> Task:
    """Seeded names of firms, made of the dictionary's words, and the same names mistyped in another order."""
    known, new = cache / "names.txt", cache / "names-new.txt"
    chance = random.Random(0)
    words = sorted(set(re.findall(r"(?m)^[A-Z][a-z]{3,9}\b", corpora.gcide(cache).read_text())))
    distinct: dict[str, None] = {}
    while len(distinct) < NAMES:
        parts = [*chance.sample(words, chance.randint(1, 2)), chance.choice(TRADES), chance.choice(LEGAL_FORMS)]
        distinct[" ".join(parts).strip()] = None
    answers = chance.sample(list(distinct), NAMES)
    known.write_text("".join(f"{name}\n" for name in distinct))
    new.write_text("".join(f"{mistyped(name, chance)}\n" for name in answers))
    return Task(known, new, answers)


def linear_svc(known: Path, new: Path) -> list[str]:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.svm import LinearSVC

    vectorizer = TfidfVectorizer(sublinear_tf=True)
    machine = LinearSVC(class_weight="balanced")
    machine.fit(vectorizer.fit_transform(column(known, "text")), column(known, "label"))
    return list(machine.predict(vectorizer.transform(column(new, "text"))))


def string_grouper(known: Path, new: Path) -> list[str]:
    import pandas
    from string_grouper import match_most_similar

    ours, theirs = (pandas.Series(path.read_text().splitlines()) for path in (known, new))
    # By default it leaves one core idle.
    cores = len(os.sched_getaffinity(0))
    return list(
        match_most_similar(ours, theirs, ignore_index=True, min_similarity=LEAST_SIMILARITY, number_of_processes=cores)
    )


if __name__ == "__main__":
    peer = {"linear_svc": linear_svc, "string_grouper": string_grouper}[sys.argv[1]]
    print("\n".join(peer(Path(sys.argv[2]), Path(sys.argv[3]))))

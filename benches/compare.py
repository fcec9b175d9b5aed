"""Times tfidf as a whole process beside its peers, and prints one Markdown row for each ratio."""

import json
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import corpora
import peers

BUILD, CACHE = Path(sys.argv[1]), Path(sys.argv[2])


@dataclass
class Run:
    seconds: float
    megabytes: float
    output: str


def run(*command: object, keep: bool = True) -> Run:
    """GNU time measures the memory, because a child of Python would start from Python's own peak."""
    timed = ["/usr/bin/time", "-f", "%M", *map(str, command)]
    start = time.perf_counter()
    done = subprocess.run(
        timed, stdout=subprocess.PIPE if keep else subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=True
    )
    return Run(time.perf_counter() - start, int(done.stderr.split()[-1]) / 1024, done.stdout or "")


def middle(runs: list[Run]) -> Run:
    return Run(median(one.seconds for one in runs), median(one.megabytes for one in runs), runs[0].output)


def ours(*arguments: object, times: int = 7) -> Run:
    return middle([run(BUILD / "tfidf", *arguments, keep=False) for _ in range(times)])


def first_answer(corpus: Path, *options: str) -> Run:
    doc = json.loads(run(BUILD / "tfidf", "docs", corpus, "--top", 1, "--format", "json").output)[0]["doc"]
    return ours("similar", corpus, "--doc", doc, *options)


def peer(name: str, corpus: Path, times: int = 3) -> Run:
    runs = [run(sys.executable, "-B", peers.__file__, name, corpus) for _ in range(times)]
    return middle([Run(float(one.output), one.megabytes, "") for one in runs])


def row(work: str, corpus: Path, mine: float, theirs: float) -> None:
    print(f"| {work} | {corpus.stem} | {mine:.3f} s | {theirs:.3f} s | {theirs / mine:.1f}x |", flush=True)


def load() -> None:
    for corpus in (corpora.kernel(CACHE), corpora.gcide(CACHE)):
        mine, theirs = first_answer(corpus), peer("sklearn", corpus)
        row("First answer, against scikit-learn", corpus, mine.seconds, theirs.seconds)
        row("First answer, against tantivy", corpus, mine.seconds, peer("tantivy", corpus).seconds)
        sizes = f"{mine.megabytes:.0f} MB | {theirs.megabytes:.0f} MB | {mine.megabytes / theirs.megabytes:.2f}"
        print(f"| Peak memory, against scikit-learn | {corpus.stem} | {sizes} |")


def pairs() -> None:
    gcide = corpora.gcide(CACHE)
    for corpus, times in ((corpora.kernel(CACHE), 3), (corpora.first_lines(gcide, 15_000), 5), (gcide, 1)):
        mine = ours("similar", corpus, "--preset", "sklearn", times=times)
        row("All top tens, against sp_matmul_rs", corpus, mine.seconds, peer("pairs", corpus, times).seconds)


def one() -> None:
    for corpus in (corpora.kernel(CACHE), corpora.gcide(CACHE)):
        mine = median(float(run(BUILD / "examples/probe", "neighbours", corpus).output) for _ in range(3))
        row("200 single documents, against SciPy", corpus, mine, peer("one", corpus).seconds)


def ngrams() -> None:
    for corpus in (corpora.kernel(CACHE), corpora.gcide(CACHE)):
        mine = first_answer(corpus, "--ngrams", "1-2")
        row("`--ngrams 1-2`, against scikit-learn", corpus, mine.seconds, peer("bigrams", corpus, 1).seconds)


def clusters() -> None:
    corpus = corpora.kernel(CACHE)
    options = ("--count", 20, "--starts", 10, "--preset", "sklearn", "--tf", "log", "--format", "json")
    mine = run(BUILD / "tfidf", "clusters", corpus, *options)
    row("20 clusters from 10 starts, against `KMeans`", corpus, mine.seconds, peer("kmeans", corpus, 1).seconds)
    found = {corpus / entry["doc"]: str(entry["cluster"]) for entry in json.loads(mine.output)}
    matrix = peers.weighted(corpus, sublinear_tf=True)
    tight = peers.tightness(matrix, [found[path] for path in sorted(found)])
    theirs = peers.tightness(matrix, corpus.with_suffix(".labels").read_text().split())
    print(f"| Their tightness (more is better) | {corpus.stem} | {tight:.0f} | {theirs:.0f} | {tight / theirs:.3f} |")


def wide() -> None:
    for corpus in (*corpora.reshaped(CACHE), corpora.russian(CACHE), corpora.chinese(CACHE)):
        row("First answer, against tantivy", corpus, first_answer(corpus).seconds, peer("tantivy", corpus).seconds)
    gcide = corpora.gcide(CACHE)
    stemmed = first_answer(gcide, "--stem", "english")
    row("`--stem english`, against tantivy", gcide, stemmed.seconds, peer("tantivy_stems", gcide).seconds)


def million() -> None:
    corpus = corpora.million(CACHE)
    whole, tenth = first_answer(corpus), first_answer(corpora.first_lines(corpus, 100_000))
    print(f"\nA million documents load in {whole.seconds:.2f} s and {whole.megabytes:.0f} MB,", end=" ")
    print(f"which is {whole.seconds / tenth.seconds:.1f} times as long as a tenth of them.")
    lines = corpora.first_lines(corpus, 500_000)
    ratio = first_answer(corpora.as_csv(lines)).seconds / first_answer(lines).seconds
    print(f"A 100 MB CSV takes {ratio:.2f} times as long as the same texts as lines.\n")
    print(run(BUILD / "examples/probe", "frames", BUILD / "tfidf", corpus).output)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (load, pairs, one, ngrams, clusters, wide, million)}
    print("| Work | Corpus | tfidf | Peer | Ratio |\n| --- | --- | ---: | ---: | ---: |")
    for name in sys.argv[3:] or parts:
        parts[name]()

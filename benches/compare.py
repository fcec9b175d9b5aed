"""Times tfidf as a whole process beside its peers, and prints one Markdown row for each ratio."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

import applying
import corpora
import documents
import duplicates
import exports
import grid
import judged
import maps
import peers
import scaling
import table_files
import themes

BUILD, CACHE = Path(sys.argv[1]), Path(sys.argv[2])


@dataclass
class Run:
    seconds: float
    megabytes: float
    output: str


Contender = Callable[[], Run]


def run(*command: object, keep: bool = True) -> Run:
    """GNU time measures the memory, because a child of Python would start from Python's own peak."""
    timed = ["/usr/bin/time", "-f", "%M", *map(str, command)]
    start = time.perf_counter()
    done = subprocess.run(
        timed, stdout=subprocess.PIPE if keep else subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=True
    )
    return Run(time.perf_counter() - start, int(done.stderr.split()[-1]) / 1024, done.stdout or "")


def in_turns(*contenders: Contender, rounds: int) -> list[Run]:
    """Each one's median. They take turns, so that a busy spell on the machine hits all of them."""
    runs = zip(*([contender() for contender in contenders] for _ in range(rounds)), strict=True)
    return [Run(median(one.seconds for one in own), median(one.megabytes for one in own), "") for own in runs]


def ours(*arguments: object) -> Contender:
    return lambda: run(BUILD / "tfidf", *arguments, keep=False)


def first_answer(corpus: Path, *options: str) -> Contender:
    doc = json.loads(run(BUILD / "tfidf", "docs", corpus, "--top", 1, "--format", "json").output)[0]["doc"]
    return ours("similar", corpus, "--doc", doc, *options)


def self_timed(*command: object) -> Contender:
    """A program that prints its own seconds."""

    def contend() -> Run:
        done = run(*command)
        return Run(float(done.output), done.megabytes, "")

    return contend


def peer(name: str, corpus: Path) -> Contender:
    return self_timed(sys.executable, "-B", peers.__file__, name, corpus)


def row(work: str, corpus: Path, mine: Run, theirs: Run) -> None:
    ratio = theirs.seconds / mine.seconds
    print(f"| {work} | {corpus.stem} | {mine.seconds:.3f} s | {theirs.seconds:.3f} s | {ratio:.1f}x |", flush=True)


def race(work: str, corpus: Path, mine: Contender, theirs: Contender, rounds: int = 3) -> tuple[Run, Run]:
    own, other = in_turns(mine, theirs, rounds=rounds)
    row(work, corpus, own, other)
    return own, other


def load() -> None:
    for corpus in (corpora.kernel(CACHE), corpora.gcide(CACHE)):
        answer = first_answer(corpus)
        mine, sklearn = race("First answer, against scikit-learn", corpus, answer, peer("sklearn", corpus), rounds=5)
        race("First answer, against tantivy", corpus, answer, peer("tantivy", corpus), rounds=5)
        floor = partial(run, "rg", "--no-ignore", "--count", "the", corpus, keep=False)
        race("First answer, against ripgrep, which only reads", corpus, answer, floor, rounds=5)
        sizes = f"{mine.megabytes:.0f} MB | {sklearn.megabytes:.0f} MB | {mine.megabytes / sklearn.megabytes:.2f}"
        print(f"| Peak memory, against scikit-learn | {corpus.stem} | {sizes} |")


def pairs() -> None:
    gcide = corpora.gcide(CACHE)
    for corpus, rounds in ((corpora.first_lines(gcide, 15_000), 5), (corpora.passages(CACHE), 5), (gcide, 1)):
        mine = ours("similar", corpus, "--preset", "sklearn")
        race("All top tens, against sp_matmul_rs", corpus, mine, peer("pairs", corpus), rounds)


def one() -> None:
    for corpus in (corpora.kernel(CACHE), corpora.gcide(CACHE)):
        runs = in_turns(self_timed(BUILD / "examples/probe", "neighbours", corpus), peer("one", corpus), rounds=3)
        row("200 single documents, against SciPy", corpus, *runs)


def ngrams() -> None:
    for corpus in (corpora.kernel(CACHE), corpora.gcide(CACHE)):
        mine = first_answer(corpus, "--ngrams", "1-2")
        race("`--ngrams 1-2`, against scikit-learn", corpus, mine, peer("bigrams", corpus))


def clusters() -> None:
    corpus = corpora.kernel(CACHE)
    options = ("--count", 20, "--starts", 10, "--preset", "sklearn", "--tf", "log", "--format", "json")
    mine = run(BUILD / "tfidf", "clusters", corpus, *options)
    row("20 clusters from 10 starts, against `KMeans`", corpus, mine, peer("kmeans", corpus)())
    found = {corpus / entry["doc"]: str(entry["cluster"]) for entry in json.loads(mine.output)}
    matrix = peers.weighted(corpus, sublinear_tf=True)
    tight = peers.tightness(matrix, [found[path] for path in sorted(found)])
    theirs = peers.tightness(matrix, corpus.with_suffix(".labels").read_text().split())
    print(f"| Tightness (more is better) | {corpus.stem} | {tight:.0f} | {theirs:.0f} | {tight / theirs:.3f} |")


def near_duplicates() -> None:
    corpus = duplicates.short_texts(CACHE)
    theirs = self_timed(sys.executable, "-B", duplicates.__file__, corpus)
    race("Near-duplicates at 0.9, against rensa", corpus, ours("duplicates", corpus), theirs)


def layouts() -> None:
    for corpus in (corpora.kernel(CACHE), corpora.passages(CACHE)):
        saved = corpus.with_suffix(".npy")
        mine = run(BUILD / "tfidf", "map", corpus, "--preset", "sklearn", "--tf", "log", "--format", "json")
        theirs = self_timed(sys.executable, "-B", maps.__file__, corpus, saved)()
        row("Map, against SVD and openTSNE", corpus, mine, theirs)
        kept, kept_by_peer = maps.kept_shares(corpus, json.loads(mine.output), saved)
        shares = f"{kept:.2f} | {kept_by_peer:.2f} | {kept / kept_by_peer:.2f}"
        print(f"| Top tens kept on the map (more is better) | {corpus.stem} | {shares} |")


def wide() -> None:
    for corpus in (*corpora.reshaped(CACHE), corpora.russian(CACHE), corpora.chinese(CACHE)):
        race("First answer, against tantivy", corpus, first_answer(corpus), peer("tantivy", corpus))
    gcide = corpora.gcide(CACHE)
    mine = first_answer(gcide, "--stem", "english")
    race("`--stem english`, against tantivy", gcide, mine, peer("tantivy_stems", gcide))


def million() -> None:
    corpus = corpora.million(CACHE)
    whole, tenth = in_turns(first_answer(corpus), first_answer(corpora.first_lines(corpus, 100_000)), rounds=9)
    print(f"\nA million documents load in {whole.seconds:.2f} s and {whole.megabytes:.0f} MB,", end=" ")
    print(f"which is {whole.seconds / tenth.seconds:.1f} times as long as a tenth of them.")
    lines = corpora.first_lines(corpus, 500_000)
    table, plain = in_turns(first_answer(corpora.as_csv(lines)), first_answer(lines), rounds=9)
    print(f"A 100 MB CSV takes {table.seconds / plain.seconds:.2f} times as long as the same texts as lines.\n")
    print(run(BUILD / "examples/probe", "frames", BUILD / "tfidf", corpus).output)


def answers() -> None:
    table = table_files.table(corpora.million(CACHE), ".csv")
    print("\n" + run(BUILD / "examples/probe", "answers", BUILD / "tfidf", table).output)


def readers() -> None:
    """Ours reads and indexes, while each peer only reads and counts what stands between spaces."""
    for extension, form in documents.FORMATS.items():
        corpus = documents.corpus(extension, CACHE)
        theirs = self_timed(sys.executable, "-B", documents.__file__, extension, corpus)
        race(f"Reading `.{extension}`, against {form.peer}", corpus, ours("docs", corpus, "--top", 1), theirs)


def cache() -> None:
    corpus = documents.corpus("pdf", CACHE)
    with tempfile.TemporaryDirectory() as folder:
        warm = ours("docs", corpus, "--top", 1, "--cache", folder)
        warm()
        race("A warm `--cache`, against none", corpus, warm, ours("docs", corpus, "--top", 1))


def delta() -> None:
    corpus = scaling.many_groups(CACHE, 40_000)
    theirs = self_timed(sys.executable, "-B", scaling.__file__, corpus)
    race("Delta with 10,000 groups, against NumPy", corpus, ours("classify", corpus, "--method", "delta"), theirs)


def growth() -> None:
    """Each command on a table, and on one four times as long. The map lays out only a sample of either."""
    commands: list[list[object]] = [
        ["map"],
        ["report", "--force", "--output", CACHE / "report.html"],
        ["clusters", "--count", 20],
        ["classify", "--method", "delta"],
    ]
    # Among unlike texts, all neighbours take quadratic time, and 10,000 machines take minutes to train.
    slow_commands: list[list[object]] = [["classify"], ["classify", "--method", "linear"]]
    for table in (scaling.many_groups, scaling.identical, scaling.log_lines):
        small, large = table(CACHE, 60_000), table(CACHE, 240_000)
        for command in commands if table is scaling.many_groups else commands + slow_commands:
            name = " ".join(map(str, command[:1] if command[0] == "report" else command))
            race(f"`{name}`, against four times the rows", small, ours(*command, small), ours(*command, large), 1)


def export_readers() -> None:
    """The same for chats, transcripts, references and posts with front matter."""
    for extension, form in exports.FORMATS.items():
        corpus = exports.corpus(extension, CACHE)
        theirs = self_timed(sys.executable, "-B", exports.__file__, extension, corpus)
        race(f"Reading `.{extension}`, against {form.peer}", corpus, ours("docs", corpus, "--top", 1), theirs)


def tables() -> None:
    """Both read the whole table and count the few rows of one day, so that nearly all of the time is reading."""
    lines = corpora.first_lines(corpora.million(CACHE), 500_000)
    for suffix, names in table_files.PEERS.items():
        table = table_files.table(lines, suffix)
        mine = ours("docs", table, "--where", f"day={table_files.DAY}", "--top", 1)
        for name in names:
            theirs = self_timed(sys.executable, "-B", table_files.__file__, name, table)
            race(f"Reading `{suffix}`, against {name}", table, mine, theirs)
    table = table_files.table(lines, ".jsonl")
    as_json, as_lines = in_turns(first_answer(table), first_answer(lines), rounds=9)
    print(f"\nJSON Lines take {as_json.seconds / as_lines.seconds:.2f} times as long as the same texts as lines.\n")


def outputs() -> None:
    command = ("terms", corpora.gcide(CACHE), "--top", "all", "--format")
    tsv, table, markdown = in_turns(*(ours(*command, form) for form in ("tsv", "table", "markdown")), rounds=5)
    print(f"\nA table takes {table.seconds / tsv.seconds:.2f} times as long to write as TSV,", end=" ")
    print(f"and Markdown {markdown.seconds / tsv.seconds:.2f} times.\n")


def applied(
    work: str, task: applying.Task, command: str, options: list[object], peer_command: list[object], column: str
) -> None:
    """Races whole processes, and then sets their accuracies side by side. `column` has our answers."""
    arguments = (command, task.known, "--new", task.new, *options)
    theirs = (*peer_command, task.known, task.new)
    race(work, task.known, ours(*arguments), lambda: run(*theirs, keep=False))
    found = {
        entry["doc"]: entry[column] for entry in json.loads(run(BUILD / "tfidf", *arguments, "--format", "json").output)
    }
    mine = task.accuracy([found.get(str(number), "") for number in range(1, len(task.answers) + 1)])
    other = task.accuracy(run(*theirs).output.splitlines())
    print(f"| Right answers (more is better) | {task.known.stem} | {mine:.1%} | {other:.1%} | {mine / other:.3f} |")


def classifiers() -> None:
    program: list[object] = [sys.executable, "-B", applying.__file__, "linear_svc"]
    for words in (150, 20):
        task = applying.topics(CACHE, words)
        applied(
            "Training and predicting, against `LinearSVC`",
            task,
            "classify",
            ["--method", "linear"],
            program,
            "predicted",
        )


def grids() -> None:
    """Whole processes, in five folds on both sides. The peer is slow enough for one round to tell."""
    table = grid.table(CACHE)
    mine = run(BUILD / "tfidf", "classify", table, *grid.OPTIONS, "--format", "json")
    theirs = run(sys.executable, "-B", grid.__file__, table)
    row("A grid of 24 classifiers, against `GridSearchCV`", table, mine, theirs)
    best, other = max(entry["accuracy"] for entry in json.loads(mine.output)), float(theirs.output)
    print(f"| Best accuracy (more is better) | {table.stem} | {best:.1%} | {other:.1%} | {best / other:.3f} |")


def names() -> None:
    program: list[object] = [CACHE / "names-venv/bin/python", "-B", applying.__file__, "string_grouper"]
    options = ["--tokens", "chars", "--top", 1, "--min-score", applying.LEAST_SIMILARITY, "--show", "text"]
    applied("Matching names, against string_grouper", applying.names(CACHE), "similar", options, program, "other_text")


def queries() -> None:
    """Whole processes, indexing included, against each of bm25s's two backends."""
    for corpus in (corpora.passages(CACHE), corpora.gcide(CACHE)):
        texts, qrels = judged.files(corpus)
        arguments = ("evaluate", corpus, "--queries", texts, "--qrels", qrels, "--vary", "preset=bm25")
        plain = judged.plain_queries(corpus)
        search = ("search", corpus, "--queries", plain, "--preset", "bm25", "--top", judged.DEPTH)
        for backend in ("numpy", "numba"):
            theirs = partial(run, sys.executable, "-B", judged.__file__, backend, corpus)
            race(f"1,000 judged queries, against bm25s with {backend}", corpus, ours(*arguments), theirs)
            race(f"`search --queries`, against bm25s with {backend}", corpus, ours(*search), theirs)
        mine = json.loads(run(BUILD / "tfidf", *arguments, "--format", "json").output)[0]["map"]
        other = float(theirs().output)
        print(f"| MAP (more is better) | {corpus.stem} | {mine:.3f} | {other:.3f} | {mine / other:.3f} |")


def phrases() -> None:
    """Inspec cannot be downloaded as a package, so its rows need a copy in the cache."""
    inspec, saved = CACHE / "inspec", CACHE / "yake.json"
    texts = [corpora.first_lines(corpora.passages(CACHE), 1_000), *inspec.glob("texts.jsonl")]
    for corpus in texts:
        theirs = self_timed(sys.executable, "-B", themes.__file__, "yake", corpus, saved)
        race("Ten phrases of each document, against YAKE", corpus, ours("phrases", corpus), theirs)
    if inspec.exists():
        found: dict[str, list[str]] = {}
        for entry in json.loads(run(BUILD / "tfidf", "phrases", texts[-1], "--format", "json").output):
            found.setdefault(entry["doc"], []).append(entry["phrase"])
        mine, other = (themes.f_at_ten(inspec, lists) for lists in (found, json.loads(saved.read_text())))
        print(f"| F at ten (more is better) | inspec | {mine:.1f} | {other:.1f} | {mine / other:.2f} |")


def topics() -> None:
    saved = CACHE / "nmf.json"
    for table in (themes.news(CACHE, "newsgroups"), themes.news(CACHE, "reuters"), applying.topics(CACHE, 150).known):
        count = themes.label_count(table)
        arguments = ("topics", table, "--count", count)
        theirs = self_timed(sys.executable, "-B", themes.__file__, "nmf", table, saved)
        race(f"{count} topics, against `NMF`", table, ours(*arguments), theirs)
        rows = json.loads(run(BUILD / "tfidf", *arguments, "--by-doc", "--format", "json").output)
        mine = themes.agreement(table, themes.largest_topics(table, rows))
        other = themes.agreement(table, json.loads(saved.read_text()))
        print(f"| Agreement (more is better) | {table.stem} | {mine:.3f} | {other:.3f} | {mine / other:.2f} |")
    [whole] = in_turns(ours("topics", corpora.million(CACHE)), rounds=3)
    print(f"\nThe topics of a million documents take {whole.seconds:.1f} s and {whole.megabytes:.0f} MB.\n")


def vectorizers() -> None:
    """From a list of texts to the matrix, in Python."""
    program = [sys.executable, "-B", Path(__file__).with_name("vectorizers.py")]
    rivals = ("TfidfVectorizer", "lenlp")
    for corpus in (corpora.passages(CACHE), corpora.short_lines(CACHE)):
        for longest, work in ((1, "To the matrix"), (2, "To the matrix of words and bigrams")):
            contenders = [self_timed(*program, name, longest, corpus) for name in ("tfidf", *rivals)]
            mine, *others = in_turns(*contenders, rounds=3)
            for name, other in zip(rivals, others, strict=True):
                row(f"{work}, against {name}", corpus, mine, other)
                sizes = f"{mine.megabytes:.0f} MB | {other.megabytes:.0f} MB | {mine.megabytes / other.megabytes:.2f}"
                print(f"| Peak memory | {corpus.stem} | {sizes} |")


if __name__ == "__main__":
    parts = {
        part.__name__: part
        for part in (
            load,
            pairs,
            one,
            ngrams,
            clusters,
            near_duplicates,
            layouts,
            readers,
            export_readers,
            cache,
            delta,
            growth,
            wide,
            million,
            answers,
            tables,
            outputs,
            classifiers,
            grids,
            names,
            queries,
            vectorizers,
            phrases,
            topics,
        )
    }
    print("| Work | Corpus | tfidf | Peer | Ratio |\n| --- | --- | ---: | ---: | ---: |")
    for name in sys.argv[3:] or parts:
        parts[name]()

"""Lays out 1,000 judged queries for a file of lines and, as a program, has bm25s index the lines and answer them."""

import os
import random
import re
import sys
from pathlib import Path

QUERIES = 1000
# A query is a stretch of one document, about as long as a question. Its stop words stay, and cost the most.
QUERY_WORDS = 8
# bm25s stops at the deepest rank that recall looks at, while tfidf ranks the whole corpus.
DEPTH = 100
# The token rule of both programs passes over these.
NOT_IN_WORDS = re.compile(r"\W+")


def files(corpus: Path) -> tuple[Path, Path]:
    """The queries and their judgements. The one relevant document is the line that the query was cut from."""
    queries, qrels = corpus.with_suffix(".queries"), corpus.with_suffix(".qrels")
    if not qrels.exists():
        lines = corpus.read_text().split("\n")
        long_enough = [number for number, line in enumerate(lines, 1) if len(line.split()) >= 2 * QUERY_WORDS]
        seeded = random.Random(0)
        sources = seeded.sample(long_enough, QUERIES)
        with queries.open("w") as file:
            for number in sources:
                words = lines[number - 1].split()
                start = seeded.randrange(len(words) - QUERY_WORDS)
                print(f"q{number}", " ".join(words[start : start + QUERY_WORDS]), sep="\t", file=file)
        qrels.write_text("".join(f"q{number} 0 {number} 1\n" for number in sources))
    return queries, qrels


def plain_queries(corpus: Path) -> Path:
    """The same queries for `search`, without the quotes, stars and signs that it would read as operators."""
    plain = corpus.with_suffix(".plain-queries")
    rows = (line.split("\t") for line in files(corpus)[0].read_text().splitlines())
    plain.write_text("".join(f"{query}\t{NOT_IN_WORDS.sub(' ', text).lower()}\n" for query, text in rows))
    return plain


def mean_average_precision(corpus: Path, backend: str) -> float:
    """Lucene's BM25 on scikit-learn's tokens. With one relevant document, average precision is 1 over its rank."""
    import bm25s

    rows = [line.split("\t") for line in files(corpus)[0].read_text().splitlines()]
    texts = corpus.read_text().removesuffix("\n").split("\n")
    retriever = bm25s.BM25(k1=1.2, b=0.75, backend=backend)
    retriever.index(bm25s.tokenize(texts, stopwords=None, show_progress=False), show_progress=False)
    words = bm25s.tokenize([text for _, text in rows], stopwords=None, return_ids=False, show_progress=False)
    rankings, _ = retriever.retrieve(words, k=DEPTH, n_threads=len(os.sched_getaffinity(0)), show_progress=False)
    total = 0.0
    for (query, _), ranking in zip(rows, rankings.tolist(), strict=True):
        source = int(query.removeprefix("q")) - 1
        if source in ranking:
            total += 1 / (ranking.index(source) + 1)
    return total / len(rows)


if __name__ == "__main__":
    print(mean_average_precision(Path(sys.argv[2]), backend=sys.argv[1]))

"""Runs one peer once and prints its seconds. Imports and preparation are outside the clock."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

CORES = len(os.sched_getaffinity(0))
Work = Callable[[], object]


def read(corpus: Path) -> list[str]:
    if corpus.is_dir():
        return [path.read_bytes().decode(errors="replace") for path in sorted(corpus.rglob("*")) if path.is_file()]
    return corpus.read_bytes().decode(errors="replace").removesuffix("\n").split("\n")


def weighted(corpus: Path, **options: object) -> Any:
    from sklearn.feature_extraction.text import TfidfVectorizer

    return TfidfVectorizer(**options).fit_transform(read(corpus))


def sklearn(corpus: Path) -> Work:
    # Other races install these. scikit-learn would import them, which adds about 60 MB to its memory.
    for unneeded in ("pandas", "pyarrow"):
        sys.modules[unneeded] = None  # type: ignore[assignment]
    import sklearn.feature_extraction.text  # noqa: F401

    return lambda: weighted(corpus)


def bigrams(corpus: Path) -> Work:
    import sklearn.feature_extraction.text  # noqa: F401

    return lambda: weighted(corpus, ngram_range=(1, 2))


def tantivy(corpus: Path, tokenizer: str = "default") -> Work:
    import tantivy

    def index() -> None:
        schema = tantivy.SchemaBuilder().add_text_field("text", index_option="freq", tokenizer_name=tokenizer).build()
        writer = tantivy.Index(schema).writer(heap_size=CORES * 500_000_000, num_threads=CORES)
        for text in read(corpus):
            writer.add_document(tantivy.Document(text=text))
        writer.commit()

    return index


def tantivy_stems(corpus: Path) -> Work:
    return tantivy(corpus, "en_stem")


def pairs(corpus: Path) -> Work:
    from sp_matmul_rs import sp_matmul_topn

    matrix = weighted(corpus).astype("float32")
    transposed = matrix.T.tocsr()
    # Its eleven include the document itself.
    return lambda: sp_matmul_topn(matrix, transposed, top_n=11, n_threads=CORES)


def one(corpus: Path) -> Work:
    matrix = weighted(corpus)
    transposed = matrix.T.tocsr()
    rows = [matrix[doc * matrix.shape[0] // 200] for doc in range(200)]
    return lambda: [(row @ transposed).nnz for row in rows]


def kmeans(corpus: Path) -> Work:
    from sklearn.cluster import KMeans

    matrix = weighted(corpus, sublinear_tf=True)

    def cluster() -> None:
        labels = KMeans(20, n_init=10, random_state=0).fit_predict(matrix)
        corpus.with_suffix(".labels").write_text(" ".join(map(str, labels)))

    return cluster


def tightness(matrix: Any, labels: list[str]) -> float:
    """The sum of each document's cosine with its cluster's centre."""
    import numpy

    sums = (matrix[numpy.array(labels) == label].sum(axis=0) for label in set(labels))
    return float(sum(numpy.linalg.norm(total) for total in sums))


if __name__ == "__main__":
    peers: dict[str, Callable[[Path], Work]] = {
        peer.__name__: peer for peer in (sklearn, bigrams, tantivy, tantivy_stems, pairs, one, kmeans)
    }
    work = peers[sys.argv[1]](Path(sys.argv[2]))
    start = time.perf_counter()
    work()
    print(time.perf_counter() - start)

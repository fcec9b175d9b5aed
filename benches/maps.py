"""The map's peer and its measure. Run with a corpus and a file, it saves the peer's points and prints its seconds."""

import sys
import time
from pathlib import Path
from typing import Any

import numpy
from scipy.spatial import KDTree

import peers

TOP = 10
# The rows whose similarities are held at once.
BATCH = 500


def kept_share(matrix: Any, points: Any) -> float:
    """The share of each document's true top ten that is among the ten points nearest to its own."""
    _, drawn = KDTree(points).query(points, TOP + 1)
    kept = 0
    for start in range(0, len(points), BATCH):
        cosines = (matrix[start : start + BATCH] @ matrix.T).toarray()
        rows = numpy.arange(len(cosines))
        cosines[rows, start + rows] = -1
        true = numpy.argpartition(-cosines, TOP)[:, :TOP]
        kept += int((true[:, :, None] == drawn[start : start + BATCH, None, :]).sum())
    return kept / (TOP * len(points))


def kept_shares(corpus: Path, rows: list[dict[str, Any]], saved: Path) -> tuple[float, float]:
    """The measure for the rows of `tfidf map` and for the peer's saved points, over the documents that have a place."""
    if corpus.is_dir():
        rows = sorted(rows, key=lambda row: corpus / row["doc"])
    matrix = peers.weighted(corpus, sublinear_tf=True)
    ours = numpy.array([(row["x"], row["y"]) for row in rows if row["x"] is not None])
    has_terms = matrix.getnnz(axis=1) > 0
    return kept_share(matrix[has_terms], ours), kept_share(matrix[has_terms], numpy.load(saved)[has_terms])


def usual_recipe(corpus: Path, output: Path) -> float:
    """Fifty SVD axes, then t-SNE by cosine on all cores."""
    from openTSNE import TSNE
    from sklearn.decomposition import TruncatedSVD

    start = time.perf_counter()
    axes = TruncatedSVD(50, random_state=0).fit_transform(peers.weighted(corpus, sublinear_tf=True))
    points = TSNE(metric="cosine", n_jobs=peers.CORES, random_state=0).fit(axes)
    seconds = time.perf_counter() - start
    numpy.save(output, numpy.asarray(points))
    return seconds


if __name__ == "__main__":
    print(usual_recipe(Path(sys.argv[1]), Path(sys.argv[2])))

"""As a program, times one vectorizer from a list of texts to the matrix, and prints its seconds.

Every contender imports the same libraries first, so that their peaks of memory can be compared.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import lenlp.sparse
import tfidf_explorer
from sklearn.feature_extraction.text import TfidfVectorizer

#: Each takes the longest n-gram.
VECTORIZERS: dict[str, Callable[[int], Any]] = {
    "tfidf": lambda longest: tfidf_explorer.Vectorizer(preset="sklearn", ngrams=(1, longest)),
    "TfidfVectorizer": lambda longest: TfidfVectorizer(ngram_range=(1, longest)),
    "lenlp": lambda longest: lenlp.sparse.TfidfVectorizer(ngram_range=(1, longest)),
}

if __name__ == "__main__":
    vectorizer = VECTORIZERS[sys.argv[1]](int(sys.argv[2]))
    with Path(sys.argv[3]).open() as lines:
        texts = list(lines)
    start = time.perf_counter()
    vectorizer.fit_transform(texts)
    print(time.perf_counter() - start)

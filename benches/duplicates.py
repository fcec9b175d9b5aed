"""The corpus and the peer for near-duplicates. Run with a corpus, it prints the peer's seconds."""

import random
import sys
import time
from pathlib import Path

import corpora
import peers

TEXTS = 300_000
# rensa's own examples use this many permutations. With 8 bands of 16, pairs from a Jaccard of 0.88 become candidates.
PERMUTATIONS = 128
BANDS = 8


def short_texts(cache: Path) -> Path:
    """300,000 lines of about 200 bytes, of which one in ten is an earlier line with a word changed."""
    lines = cache / "near-duplicates.txt"
    if not lines.exists():
        texts = corpora.first_lines(corpora.million(cache), TEXTS).read_text().splitlines()
        seeded = random.Random(0)
        for place in range(10, TEXTS, 10):
            words = texts[seeded.randrange(place)].split()
            words[seeded.randrange(len(words))] = seeded.choice(texts[place].split())
            texts[place] = " ".join(words)
        lines.write_text("".join(text + "\n" for text in texts))
    return lines


def min_hash(corpus: Path) -> float:
    """Reads and splits the texts, and finds each one's candidates through rensa's batch calls."""
    from rensa import RMinHash, RMinHashLSH

    start = time.perf_counter()
    hashes = RMinHash.from_token_sets([text.lower().split() for text in peers.read(corpus)], PERMUTATIONS, 0)
    index = RMinHashLSH(0.9, PERMUTATIONS, BANDS)
    index.insert_many(hashes)
    index.query_all(hashes)
    return time.perf_counter() - start


if __name__ == "__main__":
    print(min_hash(Path(sys.argv[1])))

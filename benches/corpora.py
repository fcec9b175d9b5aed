"""Lays out the benchmark corpora from Debian packages."""

import csv
import gzip
import itertools
import random
import re
import subprocess
from pathlib import Path


def unpack(package: str, cache: Path) -> Path:
    """Downloads a package and unpacks it without installing it."""
    root = cache / "debs" / package
    if not root.exists():
        root.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", "-qq", package], cwd=root.parent, check=True)
        subprocess.run(["dpkg-deb", "-x", max(root.parent.glob(f"{package}_*.deb")), root], check=True)
    return root


def kernel(cache: Path) -> Path:
    """The Linux documentation, one document for each file."""
    folder = cache / "kernel"
    if not folder.exists():
        source = unpack("linux-doc-6.1", cache) / "usr/share/doc/linux-doc-6.1/Documentation"
        for packed in source.rglob("*.gz"):
            target = folder / packed.relative_to(source).with_suffix("")
            if target.suffix in (".rst", ".txt", ".yaml") and not packed.is_symlink():
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(gzip.decompress(packed.read_bytes()))
    return folder


def gcide(cache: Path) -> Path:
    """A dictionary, one entry on each line."""
    lines = cache / "gcide.txt"
    if not lines.exists():
        packed = unpack("dict-gcide", cache) / "usr/share/dictd/gcide.dict.dz"
        entries = re.split(r"\n\n(?=\S)", gzip.decompress(packed.read_bytes()).decode(errors="replace"))
        lines.write_text("".join(" ".join(entry.split()) + "\n" for entry in entries if entry.strip()))
    return lines


def first_lines(source: Path, count: int) -> Path:
    """The start of a file of lines."""
    lines = source.with_name(f"{source.stem}-{count}.txt")
    if not lines.exists():
        lines.write_text("".join(source.read_text().splitlines(keepends=True)[:count]))
    return lines


def passages(cache: Path) -> Path:
    """19,000 seeded passages of the Linux documentation, about as long as forum posts."""
    lines = cache / "passages.txt"
    if not lines.exists():
        files = sorted(path for path in kernel(cache).rglob("*") if path.is_file())
        words = iter([word for path in files for word in path.read_text(errors="replace").split()])
        lengths = random.Random(0)
        cut = (itertools.islice(words, 5 + int(lengths.lognormvariate(5.1, 0.8))) for _ in range(19_000))
        lines.write_text("".join(" ".join(passage) + "\n" for passage in cut))
    return lines


def short_lines(cache: Path) -> Path:
    """118,000 seeded lines of the Linux documentation, about as long as headlines."""
    lines = cache / "short-lines.txt"
    if not lines.exists():
        words = iter(passages(cache).read_text().split())
        lengths = random.Random(0)
        cut = (itertools.islice(words, lengths.randint(3, 15)) for _ in range(118_000))
        lines.write_text("".join(" ".join(line) + "\n" for line in cut))
    return lines


def million(cache: Path) -> Path:
    """A million lines of about 200 bytes, each two seeded stretches of the dictionary."""
    lines = cache / "million.txt"
    if not lines.exists():
        words = gcide(cache).read_text().split()
        starts = random.Random(0).choices(range(len(words) - 16), k=2_000_000)
        pairs = zip(starts[::2], starts[1::2], strict=True)
        lines.write_text("".join(" ".join(words[a : a + 16] + words[b : b + 15]) + "\n" for a, b in pairs))
    return lines


def as_csv(source: Path) -> Path:
    """A file of lines as a table with an id, a text and a label."""
    table = source.with_suffix(".csv")
    if not table.exists():
        with table.open("w", newline="") as file:
            rows = ((n, line, f"group{n % 20}") for n, line in enumerate(source.read_text().splitlines(), 1))
            csv.writer(file).writerows([("id", "text", "label"), *rows])
    return table


def reshaped(cache: Path) -> list[Path]:
    """The dictionary as 50,000 tiny files, and as four huge ones."""
    entries = gcide(cache).read_text().splitlines()
    shapes = {"tiny-files": entries[:50_000], "huge-files": ["\n".join(entries[n::4]) for n in range(4)]}
    for name, texts in shapes.items():
        if not (cache / name).exists():
            (cache / name).mkdir()
            for n, text in enumerate(texts):
                (cache / name / f"{n}.txt").write_text(text)
    return [cache / name for name in shapes]


def fortunes(cache: Path, name: str, package: str) -> Path:
    """A package's sayings, one on each line, five times over to make them worth timing."""
    lines = cache / f"{name}.txt"
    if not lines.exists():
        files = sorted((unpack(package, cache) / "usr/share/games/fortunes").rglob("*"))
        texts = [file.read_text(errors="replace") for file in files if file.is_file() and not file.suffix]
        lines.write_text(
            "".join(" ".join(saying.split()) + "\n" for text in texts for saying in text.split("\n%\n")) * 5
        )
    return lines


def russian(cache: Path) -> Path:
    return fortunes(cache, "russian", "fortunes-ru")


def chinese(cache: Path) -> Path:
    return fortunes(cache, "chinese", "fortunes-zh")

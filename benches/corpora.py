"""Lays out the benchmark corpora from two Debian packages."""

import gzip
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


def million(cache: Path) -> Path:
    """A million lines of about 200 bytes, each two seeded stretches of the dictionary."""
    lines = cache / "million.txt"
    if not lines.exists():
        words = gcide(cache).read_text().split()
        starts = random.Random(0).choices(range(len(words) - 16), k=2_000_000)
        pairs = zip(starts[::2], starts[1::2], strict=True)
        lines.write_text("".join(" ".join(words[a : a + 16] + words[b : b + 15]) + "\n" for a, b in pairs))
    return lines

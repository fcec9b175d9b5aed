"""Writes the same passages as each kind of export, and reads them as one usually would in Python.

Run as a program with a format and a path, it prints the seconds that the peer takes to get the text and count its words.
"""

import re
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import frontmatter
import rispy
import webvtt
from bibtexparser.entrypoint import parse_file

import corpora


def chat_texts(path: Path) -> Iterable[str]:
    parts = re.split(r"(?m)^(\d+/\d+/\d+, \d+:\d+) - ([^:]+): ", path.read_text())
    return parts[3::3]


def ris_texts(path: Path) -> Iterable[str]:
    return (f"{record['title']} {record.get('abstract', '')}" for record in rispy.loads(path.read_text()))


def bibtex_texts(path: Path) -> Iterable[str]:
    return (f"{entry['title']} {entry['abstract']}" for entry in parse_file(str(path)).entries)


def post_texts(folder: Path) -> Iterable[str]:
    return (frontmatter.loads(path.read_text()).content for path in folder.iterdir())


@dataclass
class Format:
    peer: str
    read: Callable[[Path], Iterable[str]]
    template: str


FORMATS = {
    "whatsapp": Format("re", chat_texts, "14/03/2024, 09:15 - Ann Vale: {text}\n"),
    "vtt": Format(
        "webvtt-py",
        lambda path: (cue.text for cue in webvtt.read(str(path)).captions),
        "00:00:01.000 --> 00:00:02.000\n<v Ann Vale>{text}</v>\n\n",
    ),
    "ris": Format(
        "rispy", ris_texts, "TY  - JOUR\nAU  - Vale, Ann\nTI  - On {number}\nAB  - {text}\nPY  - 2020\nER  - \n\n"
    ),
    "bib": Format(
        "bibtexparser",
        bibtex_texts,
        "@article{{k{number},\n author = {{Vale, Ann}},\n title = {{On {number}}},\n abstract = {{{text}}}\n}}\n",
    ),
    "md": Format("python-frontmatter", post_texts, "---\ntitle: On {number}\ntags: [a, b]\n---\n{text}\n"),
}


def corpus(extension: str, cache: Path) -> Path:
    """One file in this format, or for Markdown a folder of them."""
    path = cache / "exports" / f"passages.{extension}"
    if path.exists():
        return path
    path.parent.mkdir(exist_ok=True)
    # Other signs mean something in one format or another.
    passages = re.sub(r"[^\w\n.,]+", " ", corpora.passages(cache).read_text()).splitlines()
    template = FORMATS[extension].template
    records = [template.format(number=number, text=text) for number, text in enumerate(passages)]
    if extension == "md":
        path.mkdir()
        for number, record in enumerate(records):
            (path / f"{number}.md").write_text(record)
    else:
        path.write_text(("WEBVTT\n\n" if extension == "vtt" else "") + "".join(records))
    return path


if __name__ == "__main__":
    start = time.perf_counter()
    Counter(word for text in FORMATS[sys.argv[1]].read(Path(sys.argv[2])) for word in text.split())
    print(time.perf_counter() - start)

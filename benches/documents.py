"""Writes the same passages in each document format, and reads them as one usually would in Python.

Run as a program with a format and a path, it prints the seconds that the peer takes to get the text and count its words.
"""

import email.message
import html
import html.parser
import itertools
import json
import mailbox
import re
import subprocess
import sys
import time
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import pptx
import srt
from markdown_it import MarkdownIt
from striprtf.striprtf import rtf_to_text

import corpora

# Small files are the hard case, since each is a round trip to a worker process.
PASSAGES_IN_A_FILE = 5
WORDS_IN_A_LINE = 10
PDF_PACKAGES = ("r-doc-pdf", "bash-doc", "debian-history", "debian-reference-zh-cn", "packaging-tutorial")


def lines(passage: str) -> list[str]:
    words = passage.split()
    return [" ".join(words[start : start + WORDS_IN_A_LINE]) for start in range(0, len(words), WORDS_IN_A_LINE)]


def tagged(passages: list[str], paragraph: str, line: str) -> str:
    """Markup with an element for each passage and for each of its lines. Both arguments are templates."""
    marked = ("".join(line.format(html.escape(text) + " ") for text in lines(passage)) for passage in passages)
    return "\n".join(paragraph.format(text) for text in marked)


def zipped(parts: dict[str, str]) -> bytes:
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return packed.getvalue()


def write_html(passages: list[str]) -> bytes:
    return f"<html><body>{tagged(passages, '<p>{}</p>', '<span class=line>{}</span>')}</body></html>".encode()


def write_markdown(passages: list[str]) -> bytes:
    return "\n\n".join("\n".join(lines(passage)) for passage in passages).encode()


def write_xml(passages: list[str]) -> bytes:
    return f"<TEI><text>{tagged(passages, '<lg>{}</lg>', '<l>{}</l>')}</text></TEI>".encode()


def write_docx(passages: list[str]) -> bytes:
    body = tagged(passages, "<w:p>{}</w:p>", "<w:r><w:rPr><w:i/></w:rPr><w:t>{}</w:t></w:r>")
    return zipped({"word/document.xml": f'<w:document xmlns:w="w">{body}</w:document>'})


def write_pptx(passages: list[str]) -> bytes:
    deck = pptx.Presentation()
    title_and_content = deck.slide_layouts[1]
    for passage in passages:
        title, *rest = lines(passage) or [""]
        slide = deck.slides.add_slide(title_and_content)
        slide.placeholders[0].text = title
        slide.placeholders[1].text = "\n".join(rest[: len(rest) // 2])
        slide.notes_slide.notes_text_frame.text = "\n".join(rest[len(rest) // 2 :])
    packed = BytesIO()
    deck.save(packed)
    return packed.getvalue()


def write_odt(passages: list[str]) -> bytes:
    body = tagged(passages, "<text:p>{}</text:p>", "<text:span>{}</text:span>")
    return zipped({"content.xml": f'<document xmlns:text="text">{body}</document>'})


def write_epub(passages: list[str]) -> bytes:
    chapters = {f"{number}.xhtml": write_html([passage]).decode() for number, passage in enumerate(passages)}
    items = "".join(f'<item id="{name}" href="{name}"/>' for name in chapters)
    spine = "".join(f'<itemref idref="{name}"/>' for name in chapters)
    lists = {
        "META-INF/container.xml": '<container><rootfile full-path="book.opf"/></container>',
        "book.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
    }
    return zipped(lists | chapters)


def write_rtf(passages: list[str]) -> bytes:
    body = "\\par\n".join(re.sub(r"[\\{}]", r"\\\g<0>", passage) for passage in passages)
    return ("{\\rtf1\\ansi " + body + "}").encode("ascii", errors="replace")


def write_subtitles(passages: list[str]) -> bytes:
    cues = enumerate(itertools.chain.from_iterable(map(lines, passages)), 1)
    return "".join(f"{number}\n00:00:01,000 --> 00:00:02,000\n{text}\n\n" for number, text in cues).encode()


def write_notebook(passages: list[str]) -> bytes:
    kinds = itertools.cycle(("markdown", "code"))
    cells = [{"cell_type": next(kinds), "source": [f"{text}\n" for text in lines(passage)]} for passage in passages]
    return json.dumps({"cells": cells, "nbformat": 4}, indent=1).encode()


def write_message(passages: list[str]) -> bytes:
    message = email.message.EmailMessage()
    message["From"] = "ann@example.org"
    message["Subject"] = "Notes"
    message.set_content("\n\n".join(passages), cte="quoted-printable")
    return message.as_bytes()


def write_mailbox(passages: list[str]) -> bytes:
    return b"".join(b"From ann Mon Mar  4 10:00:00 2024\n" + write_message([passage]) for passage in passages)


class TextParser(html.parser.HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []

    def handle_data(self, data: str) -> None:
        self.pieces.append(data)


def html_text(source: str) -> str:
    parser = TextParser()
    parser.feed(source)
    return "".join(parser.pieces)


def xml_text(source: bytes) -> str:
    return "".join(ElementTree.fromstring(source).itertext())


def message_text(message: email.message.Message) -> str:
    body = message.get_payload(decode=True)
    return f"{message['Subject']} {body.decode() if isinstance(body, bytes) else ''}"


def notebook_text(path: Path) -> str:
    return "\n".join("".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"])


def pptx_text(path: Path) -> str:
    texts: list[str] = []
    for slide in pptx.Presentation(str(path)).slides:
        texts.extend(shape.text for shape in slide.shapes if shape.has_text_frame)
        if slide.has_notes_slide:
            texts.append(slide.notes_slide.notes_text_frame.text)
    return "\n".join(texts)


def zip_text(path: Path) -> str:
    with zipfile.ZipFile(path) as archive:
        return "\n".join(archive.read(name).decode() for name in archive.namelist())


def pdf_text(path: Path) -> str:
    return subprocess.run(["pdftotext", path, "-"], capture_output=True, check=True).stdout.decode()


MARKDOWN = MarkdownIt()


@dataclass
class Format:
    peer: str
    read: Callable[[Path], str]
    write: Callable[[list[str]], bytes] | None = None


FORMATS = {
    "pdf": Format("pdftotext", pdf_text),
    "zip": Format("zipfile", zip_text),
    "html": Format("html.parser", lambda path: html_text(path.read_text()), write_html),
    "md": Format("markdown-it-py", lambda path: html_text(MARKDOWN.render(path.read_text())), write_markdown),
    "xml": Format("ElementTree", lambda path: xml_text(path.read_bytes()), write_xml),
    "docx": Format("zipfile and ElementTree", lambda path: xml_text(zip_text(path).encode()), write_docx),
    "pptx": Format("python-pptx", pptx_text, write_pptx),
    "odt": Format("zipfile and ElementTree", lambda path: xml_text(zip_text(path).encode()), write_odt),
    "epub": Format("zipfile and html.parser", lambda path: html_text(zip_text(path)), write_epub),
    "rtf": Format("striprtf", lambda path: rtf_to_text(path.read_text()), write_rtf),
    "srt": Format("srt", lambda path: "\n".join(cue.content for cue in srt.parse(path.read_text())), write_subtitles),
    "ipynb": Format("json", notebook_text, write_notebook),
    "eml": Format("email", lambda path: message_text(email.message_from_bytes(path.read_bytes())), write_message),
    "mbox": Format("mailbox", lambda path: "\n".join(map(message_text, mailbox.mbox(path))), write_mailbox),
}


def batches(cache: Path) -> Iterator[list[str]]:
    # XML has no way to hold a control character.
    passages = re.sub(r"[\x00-\x09\x0b-\x1f]", " ", corpora.passages(cache).read_text()).splitlines()
    for start in range(0, len(passages), PASSAGES_IN_A_FILE):
        yield passages[start : start + PASSAGES_IN_A_FILE]


def corpus(extension: str, cache: Path) -> Path:
    """A folder of files in this format, or one zip archive."""
    path = cache / "documents" / ("passages.zip" if extension == "zip" else extension)
    if path.exists():
        return path
    path.parent.mkdir(exist_ok=True)
    if extension == "zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for number, passages in enumerate(batches(cache)):
                archive.writestr(f"{number}.txt", "\n\n".join(passages))
        return path
    path.mkdir()
    if write := FORMATS[extension].write:
        for number, passages in enumerate(batches(cache)):
            (path / f"{number}.{extension}").write_bytes(write(passages))
    else:
        for package in PDF_PACKAGES:
            for file in corpora.unpack(package, cache).rglob("*.pdf"):
                if not file.is_symlink():
                    (path / file.name).write_bytes(file.read_bytes())
    return path


def seconds(extension: str, path: Path) -> float:
    start = time.perf_counter()
    for file in sorted(path.iterdir()) if path.is_dir() else [path]:
        Counter(FORMATS[extension].read(file).split())
    return time.perf_counter() - start


if __name__ == "__main__":
    print(seconds(sys.argv[1], Path(sys.argv[2])))

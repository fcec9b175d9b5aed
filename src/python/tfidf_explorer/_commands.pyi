# Written from the command's flags by tests/python/test_stubs.py.
# fmt: off
from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias

from typing_extensions import TypedDict, Unpack

_Value: TypeAlias = str | float | PathLike[str] | tuple[int, int]

class VectorizerOptions(TypedDict, total=False):
    model: _Value | None
    preset: Literal["default", "textbook", "sklearn", "gensim", "tidytext", "quanteda", "spark", "bm25"] | None
    smart: _Value | None
    tf: Literal["count", "relative", "log", "log1p", "sqrt", "binary", "augmented", "log-average", "bm25"] | None
    idf: Literal["plain", "smooth", "shifted", "laplace", "guarded", "probabilistic", "bm25", "none"] | None
    log_base: Literal["e", 2, 10] | None
    norm: Literal["raw", "l1", "l2", "pivoted"] | None
    slope: _Value | None
    k1: _Value | None
    b: _Value | None
    tokens: Literal["words", "sklearn", "whitespace", "chars", "tweets", "code"] | None
    token_pattern: _Value | None
    keep_case: bool | None
    strip_accents: bool | None
    replace: _Value | None
    min_length: _Value | None
    drop: Literal["numbers", "names", "quotes"] | Sequence[Literal["numbers", "names", "quotes"]] | None
    stop_words: _Value | Sequence[_Value] | None
    stem: _Value | None
    ngrams: _Value | None
    vocabulary: _Value | None
    drop_term: _Value | Sequence[_Value] | None
    min_df: _Value | None
    max_df: _Value | None
    max_terms: _Value | None

class CorpusOptions(VectorizerOptions, total=False):
    new: _Value | Sequence[_Value] | None
    split: Literal["file", "line", "paragraph"] | None
    split_on: _Value | None
    chunk: _Value | None
    input_format: Literal["text", "csv", "tsv", "jsonl", "json", "xlsx", "xls", "ods", "parquet", "html", "xhtml", "markdown", "xml", "docx", "pptx", "odt", "fodt", "rtf", "epub", "pdf", "srt", "vtt", "ipynb", "eml", "emlx", "mbox", "whatsapp", "ris", "medline", "wos", "bibtex"] | None
    include: _Value | Sequence[_Value] | None
    exclude: _Value | Sequence[_Value] | None
    no_ignore: bool | None
    encoding: _Value | None
    max_size: _Value | None
    cache: _Value | None
    text_column: _Value | Sequence[_Value] | None
    id_column: _Value | None
    group_column: _Value | None
    sheet: _Value | None
    delimiter: _Value | None
    quote: _Value | None
    no_header: bool | None
    header: bool | None
    counts: _Value | None
    corpus_size: _Value | None
    where: _Value | Sequence[_Value] | None
    name_pattern: _Value | None
    metadata: _Value | None
    metadata_key: _Value | None
    dates: _Value | None
    queries: _Value | None
    qrels: _Value | None
    drop_duplicates: _Value | None
    feedback: _Value | None

class Commands:
    def info(self, *, format: Literal["svg"] | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """Sizes, settings and the load notes."""
    def columns(self, *, format: Literal["svg"] | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """The columns that where, group_column and show can name."""
    def docs(self, *, top: _Value | None = None, format: Literal["svg"] | None = None, show: _Value | Sequence[_Value] | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """Every document with its length and norms."""
    def vocab(self, *, top: _Value | None = None, format: Literal["svg"] | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """Every term with its count, df and IDF."""
    def laws(self, *, points: bool | None = None, format: Literal["svg"] | None = None, title: _Value | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """Zipf's and Heaps' laws, fitted to the corpus."""
    def terms(self, *, doc: object = None, top: _Value | None = None, format: Literal["svg"] | None = None, title: _Value | None = None, show: _Value | Sequence[_Value] | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """The heaviest terms of a document, or of each."""
    def phrases(self, *, doc: object = None, by_group: bool | None = None, top: _Value | None = None, format: Literal["svg"] | None = None, show: _Value | Sequence[_Value] | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """The key phrases of a document, of each, or of each group."""
    def similar(self, *, doc: object = None, min_score: _Value | None = None, top: _Value | None = None, format: Literal["svg"] | None = None, show: _Value | Sequence[_Value] | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """The nearest neighbours of a document, or of each."""
    def search(self, *, query: _Value | None = None, top: _Value | None = None, format: Literal["svg"] | None = None, show: _Value | Sequence[_Value] | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """Rank the documents against a query."""
    def contexts(self, *, query: _Value | None = None, words: _Value | None = None, top: _Value | None = None, format: Literal["svg"] | None = None, show: _Value | Sequence[_Value] | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """Every occurrence of a query, with the words around it."""
    def trend(self, *, query: _Value | Sequence[_Value] | None = None, dictionary: _Value | None = None, matches: bool | None = None, format: Literal["svg"] | None = None, title: _Value | None = None, show: _Value | Sequence[_Value] | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """How often a query occurs in each group, such as each decade."""
    def keyness(self, *, group: object = None, other: object = None, top: _Value | None = None, format: Literal["svg"] | None = None, title: _Value | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """The terms that one group over-uses, with the evidence."""
    def collocates(self, *, query: _Value | None = None, window: _Value | None = None, top: _Value | None = None, format: Literal["svg"] | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """The terms that occur near a query."""
    def compare(self, *, doc: object = None, top: _Value | None = None, vary: _Value | Sequence[_Value] | None = None, format: Literal["svg"] | None = None, title: _Value | None = None, show: _Value | Sequence[_Value] | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """A document's neighbours under each norm, or any varied formula."""
    def norms(self, *, top: _Value | None = None, vary: _Value | Sequence[_Value] | None = None, format: Literal["svg"] | None = None, show: _Value | Sequence[_Value] | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """What each norm, TF, IDF or preset does to everybody's neighbours."""
    def evaluate(self, *, vary: _Value | Sequence[_Value] | None = None, per_query: bool | None = None, by_length: bool | None = None, format: Literal["svg"] | None = None, title: _Value | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """How well each norm, or any varied formula, answers judged queries."""
    def why(self, *, doc: object = None, other: object = None, top: _Value | None = None, format: Literal["svg"] | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """The shared terms that add up to a pair's score."""
    def explain(self, *, doc: object = None, term: _Value | None = None, other: object = None, query: _Value | None = None, format: Literal["svg"] | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """A weight, a cosine or a search's score, step by step."""
    def which(self, *, doc: object = None, term: _Value | None = None, value: _Value | None = None, top: _Value | None = None, format: Literal["svg"] | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """The formulas that give a number."""
    def groups(self, *, top: _Value | None = None, format: Literal["svg"] | None = None, title: _Value | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """Each folder or label, with the terms that set it apart."""
    def classify(self, *, doc: object = None, method: Literal["neighbours", "linear", "delta"] | None = None, unlabelled: _Value | Sequence[_Value] | None = None, top: _Value | None = None, reasons: bool | None = None, by_group: bool | None = None, vary: _Value | Sequence[_Value] | None = None, format: Literal["svg"] | None = None, show: _Value | Sequence[_Value] | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """Predict each document's group."""
    def clusters(self, *, count: _Value | None = None, starts: _Value | None = None, seed: _Value | None = None, sample: _Value | None = None, format: Literal["svg"] | None = None, show: _Value | Sequence[_Value] | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """Divide the corpus by spherical k-means."""
    def topics(self, *, count: _Value | None = None, seed: _Value | None = None, by_doc: bool | None = None, by_group: bool | None = None, format: Literal["svg"] | None = None, title: _Value | None = None, show: _Value | Sequence[_Value] | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """The themes of the corpus, and their shares in documents or groups."""
    def duplicates(self, *, min_score: _Value | None = None, top: _Value | None = None, format: Literal["svg"] | None = None, show: _Value | Sequence[_Value] | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """Sets of documents that are nearly copies of one another."""
    def map(self, *, seed: _Value | None = None, regions: _Value | None = None, outliers: bool | None = None, format: Literal["svg"] | None = None, title: _Value | None = None, show: _Value | Sequence[_Value] | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """Place each document on a plane, near its neighbours."""
    def export(self, *, output: _Value | None = None, force: bool | None = None, format: Literal["svg"] | None = None, **options: Unpack[CorpusOptions]) -> Any:
        """Write the weight matrix for SciPy or a spreadsheet, or the model."""

"""Exact TF-IDF and BM25: a scikit-learn transformer, and every question that the `tfidf` command answers.

    matrix = Vectorizer(preset="bm25", stem="english").fit_transform(texts)
    Corpus(frame, text_column="text", group_column="shop").keyness(group="north")

Keywords are the command's flags, with underscores.
"""

# The `tfidf` command starts here too, so nothing slow is imported until it is asked for. That includes `typing`.
import sys

from . import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._corpus import Corpus, Figure, Report
    from ._vectorizer import Vectorizer

__all__ = ["Corpus", "Figure", "Report", "Vectorizer"]
__version__: str = _native.__version__

# The command line of another process of `tfidf`. -I keeps it from importing files in the working folder.
_PROGRAM = [
    sys.executable,
    "-I",
    "-S",
    "-c",
    "import os, sys; sys.path.append(os.path.dirname(sys.argv.pop(1))); import tfidf_explorer.__main__ as m; m.main()",
    __path__[0],
]
_native.enable_workers(_PROGRAM)


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import _corpus, _vectorizer

    return getattr(_vectorizer if name == "Vectorizer" else _corpus, name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]

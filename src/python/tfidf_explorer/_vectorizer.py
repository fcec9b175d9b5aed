"""A scikit-learn transformer. It follows scikit-learn's conventions without needing it to be installed."""

from __future__ import annotations

import inspect
import warnings
from collections.abc import Iterable
from os import PathLike
from typing import TYPE_CHECKING, Any

from . import _keywords, _native

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray
    from scipy.sparse import csr_matrix
    from typing_extensions import Self, Unpack

    from ._commands import VectorizerOptions

_KEYWORDS = _native.vectorizer_keywords()


class Vectorizer:
    """Turns texts into a SciPy CSR matrix of weights, with a row for each text and a column for each term.

    A keyword that is left out or None has the command's default. With `model`, the vocabulary and its df come from
    that file, and `fit` learns nothing.
    """

    _fitted: _native.Fitted | None = None
    _vocabulary: dict[str, int] | None = None

    def __init__(self, **options: Unpack[VectorizerOptions]) -> None:
        vars(self).update(dict.fromkeys(keyword.name for keyword in _KEYWORDS))
        self.set_params(**options)

    @classmethod
    def load(cls, path: str | PathLike[str], **formula: Any) -> Self:
        """Opens a model that `save` or `tfidf export` wrote. Keywords may change its formula, but not its terms."""
        return cls(model=path, **formula).fit([])

    def save(self, path: str | PathLike[str], *, force: bool = False) -> None:
        """Writes the model to a file whose name ends in .tfidf. Only with `force` does it replace another."""
        self._model().save(path, force)

    def fit(self, texts: Iterable[str], y: object = None) -> Self:
        """Learns the vocabulary and its df from any iterable of strings, a batch at a time."""
        options = self.get_params()
        self._keep(_native.Fitted.fit(texts, options) if options["model"] is None else _native.Fitted.open(options))
        return self

    def transform(self, texts: Iterable[str]) -> csr_matrix:
        """Weights the texts. Terms outside the vocabulary are left out."""
        return self._matrix(self._model().transform(texts))

    def fit_transform(self, texts: Iterable[str], y: object = None) -> csr_matrix:
        """The same as `fit` and then `transform`, but it counts only once."""
        options = self.get_params()
        if options["model"] is not None:
            return self.fit([]).transform(texts)
        fitted, arrays = _native.Fitted.fit_transform(texts, options)
        self._keep(fitted)
        return self._matrix(arrays)

    def get_feature_names_out(self, input_features: object = None) -> NDArray[numpy.object_]:
        """The term of each column, in the order of their code points."""
        import numpy

        return numpy.array(self._model().terms(), dtype=object)

    @property
    def vocabulary_(self) -> dict[str, int]:
        """The column of each term."""
        if self._vocabulary is None:
            self._vocabulary = {term: column for column, term in enumerate(self._model().terms())}
        return self._vocabulary

    @property
    def idf_(self) -> NDArray[numpy.float64]:
        """The IDF of each column."""
        return self._model().idf()

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Every keyword with its value."""
        # A pickle from an earlier release lacks the keywords that have been added since.
        return {keyword.name: getattr(self, keyword.name, None) for keyword in _KEYWORDS}

    def set_params(self, **options: Any) -> Self:
        """Changes keywords for the next `fit`."""
        _keywords.check(options, _KEYWORDS)
        vars(self).update(options)
        return self

    def __repr__(self) -> str:
        given = (f"{name}={value!r}" for name, value in self.get_params().items() if value is not None)
        return f"{type(self).__name__}({', '.join(given)})"

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_vocabulary": None}

    def __sklearn_is_fitted__(self) -> bool:
        return self._fitted is not None

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import InputTags, Tags, TargetTags, TransformerTags

        return Tags(
            estimator_type=None,
            target_tags=TargetTags(required=False),
            transformer_tags=TransformerTags(preserves_dtype=[]),
            input_tags=InputTags(two_d_array=False, string=True),
        )

    def _keep(self, fitted: _native.Fitted) -> None:
        self._fitted = fitted
        self._vocabulary = None
        if warning := fitted.warning():
            warnings.warn(warning, stacklevel=3)

    def _model(self) -> _native.Fitted:
        if self._fitted is None:
            raise _not_fitted_error()("this Vectorizer is not fitted yet; call fit, or use Vectorizer.load")
        return self._fitted

    def _matrix(self, arrays: _native.Csr) -> csr_matrix:
        from scipy.sparse import csr_matrix

        weights, columns, starts = arrays
        # SciPy wants signed indices, and a view spares it a copy.
        shape = (len(starts) - 1, len(self._model()))
        return csr_matrix((weights, columns.view("int32"), starts.view("intp")), shape=shape)


def _not_fitted_error() -> type[Exception]:
    try:
        from sklearn.exceptions import NotFittedError
    except ImportError:
        return type("NotFittedError", (ValueError, AttributeError), {})
    error: type[Exception] = NotFittedError
    return error


Vectorizer.__doc__ = inspect.cleandoc(Vectorizer.__doc__ or "") + _keywords.described(_KEYWORDS)
Vectorizer.__init__.__dict__["__signature__"] = _keywords.signature(_KEYWORDS)

import json
import pickle
import struct
import zlib
from pathlib import Path

import numpy
import pandas
import pytest
from conftest import rows
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from tfidf_explorer import Vectorizer


def assert_same(ours, theirs):
    assert ours.shape == theirs.shape
    assert abs(ours - theirs).max() < 1e-12


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({}, {}),
        ({"ngrams": (1, 2), "min_df": 2, "max_df": 0.7}, {"ngram_range": (1, 2), "min_df": 2, "max_df": 0.7}),
        ({"keep_case": True, "tf": "log", "norm": "l1"}, {"lowercase": False, "sublinear_tf": True, "norm": "l1"}),
        ({"tf": "binary", "idf": "shifted", "norm": "raw"}, {"binary": True, "smooth_idf": False, "norm": None}),
        ({"strip_accents": True, "min_df": numpy.int64(3)}, {"strip_accents": "unicode", "min_df": 3}),
        ({"token_pattern": "[a-z]+"}, {"token_pattern": "[a-z]+"}),
    ],
)
def test_it_equals_scikit_learn(texts, ours, theirs):
    known, new = texts[:30], [*texts[30:], "", "Café \ud83d bread"]
    ours, theirs = Vectorizer(preset="sklearn", **ours), TfidfVectorizer(**theirs)
    assert_same(ours.fit_transform(known), theirs.fit_transform(known))
    for fitted in (ours, clone(ours).fit(iter(known))):
        assert_same(fitted.transform(new), theirs.transform(new))
        assert fitted.vocabulary_ == theirs.vocabulary_
        assert list(fitted.get_feature_names_out()) == list(theirs.get_feature_names_out())
        assert fitted.idf_ == pytest.approx(theirs.idf_, abs=1e-12)
    assert ours.transform([]).shape == (0, len(theirs.vocabulary_))


@pytest.mark.parametrize("source", [list, iter])
def test_fitting_in_batches_gives_the_model_of_one_count(texts, source):
    # Empty texts are cheap to count, and so many of them make a second batch.
    many = [*texts[:20], *[""] * 140_000, *texts[20:], "zyzzyva"]
    options = {"preset": "bm25", "norm": "pivoted", "stem": "english", "drop": "names", "min_df": 2, "ngrams": (1, 2)}
    Vectorizer(**options).fit(source(many)).save("batches.tfidf")
    whole = Vectorizer(**options)
    whole.fit_transform(many)
    whole.save("whole.tfidf")
    assert Path("batches.tfidf").read_bytes() == Path("whole.tfidf").read_bytes()


def test_it_works_in_a_parallel_search_and_survives_pickling(texts):
    frame = pandas.DataFrame({"text": texts})
    labels = ["bread" in text or "sea" in text for text in texts]
    pipeline = make_pipeline(make_column_transformer((Vectorizer(stem="english"), "text")), LinearSVC())
    grid = {"columntransformer__vectorizer__norm": ["l1", "l2"]}
    search = GridSearchCV(pipeline, grid, cv=2, n_jobs=2, error_score="raise").fit(frame, labels)
    copy = pickle.loads(pickle.dumps(search))
    assert list(copy.decision_function(frame)) == list(search.decision_function(frame))


def test_a_saved_model_serves_the_command_and_another_formula(texts):
    Vectorizer(preset="bm25").fit(texts).save("m.tfidf")
    Path("new.txt").write_text("bread and butter and zyzzyvas\n")
    loaded = Vectorizer.load("m.tfidf")
    row = loaded.transform(["bread and butter and zyzzyvas"])
    printed = {found["term"]: found["weight"] for found in rows("terms", "new.txt", "--model", "m.tfidf")}
    assert dict(zip(loaded.get_feature_names_out()[row.indices], row.data)) == printed

    changed = clone(Vectorizer.load(Path("m.tfidf"), norm="l1"))
    assert_same(changed.fit_transform(texts[:3]), Vectorizer(preset="bm25", norm="l1").fit_transform(texts)[:3])
    with pytest.raises(FileExistsError, match="pass force"):
        loaded.save("m.tfidf")
    with pytest.raises(ValueError, match="^stem would change the terms"):
        Vectorizer.load("m.tfidf", stem="english")
    with pytest.raises(ValueError, match="no pivot"):
        Vectorizer.load("m.tfidf", norm="pivoted")


def test_the_file_is_as_the_manual_says():
    Vectorizer(min_df=2).fit(["red a", "red"]).save("m.tfidf")
    whole = Path("m.tfidf").read_bytes()
    assert struct.unpack("<8sIQ", whole[:20]) == (b"\x89TFIDF\r\n", 1, len(whole))
    assert whole[-4:] == struct.pack("<I", zlib.crc32(whole[:-4]))
    end = 22 + (whole[20] - 128) + 128 * whole[21]
    assert json.loads(whole[22:end])["corpus"]["documents"] == 2
    assert whole[end:-4] == b"\x01\x03red\x02\x00\x01" + struct.pack("<Q", 0xAF63DC4C8601EC8C)


@pytest.mark.parametrize(
    ("options", "texts", "error", "message"),
    [
        ({}, ["a", None], ValueError, "position 1 is None"),
        ({}, pandas.Series(["a", "b", None]), ValueError, "position 2 is N"),
        ({}, [b"a"], ValueError, "position 0 is of <class 'bytes'>"),
        ({}, "one text", ValueError, "several texts"),
        ({}, pandas.DataFrame({"text": ["a"]}), ValueError, "one column"),
        ({}, [], ValueError, "no texts"),
        ({}, [""], ValueError, "no term"),
        ({"min_df": 3}, ["a"], ValueError, "min_df"),
        ({"log_base": 3}, ["a"], ValueError, "'3' for 'log_base'"),
        ({"keep_case": "no"}, ["a"], ValueError, "keep_case takes True or False"),
        ({"ngram_range": (1, 2)}, ["a"], ValueError, "nearest is ngrams"),
        ({"stop_words": "absent.txt"}, ["a"], FileNotFoundError, "stop_words absent.txt"),
    ],
)
@pytest.mark.parametrize("method", ["fit", "fit_transform"])
def test_errors_name_keywords_and_positions(method, options, texts, error, message):
    with pytest.raises(error, match=message) as caught:
        getattr(Vectorizer(**options), method)(texts)
    assert "--" not in str(caught.value)


def test_it_says_when_it_is_not_fitted():
    assert not hasattr(Vectorizer(), "idf_")
    with pytest.raises(NotFittedError):
        Vectorizer().transform(["a"])

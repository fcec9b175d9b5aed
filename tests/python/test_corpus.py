import re
import shutil
import warnings
from pathlib import Path

import pandas
import polars
import pytest
import scipy.sparse
from conftest import ROOT, SAMPLE, rows
from tfidf_explorer import Corpus, Vectorizer

REVIEWS = {
    "text": ["cold soup", "cold soup and rude staff", "kind staff", "kind staff and warm bread"],
    "shop": ["north", "north", "south", "south"],
    "label": [0, 0, 1, 1],
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("terms", {"doc": "bread", "top": "all"}),
        ("keyness", {"group": "food"}),
        ("groups", {}),
        ("similar", {"min_score": 0.2, "show": "folder"}),
        ("search", {"query": "bread -toast", "norm": "l1"}),
        ("norms", {"vary": "tf=count,log"}),
        ("docs", {"where": "folder=sea"}),
    ],
)
def test_a_method_returns_what_its_command_prints(command, options):
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    found = getattr(Corpus(SAMPLE, stem="english"), command)(**options)
    assert found.to_dict("records") == rows(command, SAMPLE, "--stem", "english", *flags)


def test_columns_of_numbers_have_their_types_and_can_be_changed():
    found = Corpus(["cat cat dog", "dog"]).terms(doc=0)
    assert [str(found[name].dtype) for name in ("count", "weight")] == ["int64", "float64"]
    found.loc[0, "count"] += 1
    assert list(found["count"]) == [3, 1]


def test_documents_keep_the_labels_that_they_came_with():
    def nearest(source, **options):
        return list(Corpus(source, **options).similar(top=1)["other"])

    days = pandas.date_range("2024-01-01", periods=4)
    assert nearest(pandas.DataFrame(REVIEWS, index=[30, 10, 20, 0])) == [10, 30, 0, 20]
    assert nearest(pandas.Series(REVIEWS["text"], index=days)) == [days[1], days[0], days[3], days[2]]
    assert nearest(pandas.DataFrame({**REVIEWS, "n": [5, 6, 7, 8]}), id_column="n") == [6, 5, 8, 7]
    assert nearest(iter(REVIEWS["text"])) == [1, 0, 3, 2]
    assert nearest(polars.DataFrame({**REVIEWS, "index": list("abcd")})) == [1, 0, 3, 2]
    assert list(Corpus(REVIEWS["text"]).docs(id_column=None)["doc"]) == [0, 1, 2, 3]
    by_shop = pandas.DataFrame(REVIEWS).set_index("shop", append=True)
    assert list(Corpus(by_shop).similar(doc=(0, "north"))["other"]) == [(1, "north")]


def test_a_polars_frame_gets_polars_frames():
    corpus = Corpus(polars.DataFrame(REVIEWS), group_column="shop", where="label=1")
    assert corpus.docs()["group"].to_list() == ["south", "south"]
    assert isinstance(corpus.info(), polars.DataFrame)


def test_figures_and_the_report_show_in_a_notebook_and_nothing_is_printed(capfd):
    corpus = Corpus(pandas.DataFrame(REVIEWS), group_column="shop")
    assert "soup" in corpus.terms(doc=0, format="svg")._repr_svg_().split()
    page = corpus.report(output="page.html")
    assert page._repr_html_().startswith("<iframe sandbox srcdoc=")
    assert Path("page.html").read_text(encoding="utf-8") == page
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert corpus.export(output="m.tfidf") is None
    assert "soup" in Vectorizer.load("m.tfidf").vocabulary_
    assert capfd.readouterr() == ("", "")


def test_a_file_that_cannot_be_read_is_a_warning():
    Path("c").mkdir()
    for name in ("lighthouse.pdf", "encrypted.pdf"):
        shutil.copy(ROOT / "tests/files" / name, "c")
    # A worker must not take the working folder's modules for its own.
    Path("signal.py").write_text("raise SystemExit")
    with pytest.warns(UserWarning, match="skipped encrypted.pdf"):
        assert list(Corpus("c").docs()["doc"]) == ["lighthouse.pdf"]


def test_a_cache_changes_no_answer_and_one_that_cannot_be_written_is_a_warning():
    path = Path(shutil.copy(ROOT / "tests/files/lighthouse.pdf", "."))
    expected = Corpus(path).vocab()
    for _ in range(2):
        assert Corpus(path, cache=Path("kept")).vocab().equals(expected)
    assert len(list(Path("kept/parsed.tfidf-cache").iterdir())) == 1
    with pytest.warns(UserWarning, match="cannot be written"):
        assert Corpus(path, cache=path).vocab().equals(expected)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Corpus(["a", float("nan")]), ValueError, "position 1"),
        (lambda: Corpus(["a", 3]), ValueError, "position 1"),
        (lambda: Corpus(pandas.DataFrame({"text": ["a", "b", None]})), ValueError, "position 2"),
        (lambda: Corpus([]), ValueError, "no documents"),
        (lambda: Corpus(pandas.DataFrame(REVIEWS), text_column="said"), ValueError, "text_column said"),
        (lambda: Corpus("absent"), FileNotFoundError, "absent"),
        (lambda: Corpus().keyness(), ValueError, "group"),
        (lambda: Corpus().terms(tops=3), ValueError, "nearest is top"),
        (lambda: Corpus().terms(format="csv"), ValueError, "only be svg"),
        (lambda: Corpus().docs(format="svg"), ValueError, "no figure"),
        (lambda: Corpus().docs(title="Lengths"), ValueError, "no keyword title"),
        (lambda: Corpus({"a": "red fox"}), ValueError, "only its keys"),
        (lambda: Corpus().explore(), OSError, "terminal"),
    ],
)
def test_errors_name_keywords_and_positions(call, error, message):
    with pytest.raises(error, match=message) as caught:
        call()
    assert "--" not in str(caught.value)


@pytest.mark.filterwarnings("ignore")
def test_the_manuals_examples_run():
    frame = pandas.DataFrame(REVIEWS)
    Path("reviews").mkdir()
    frame[:2].to_parquet("reviews/0.parquet")
    frame[2:].to_parquet("reviews/1.parquet")
    names = {"frame": frame}
    pages = [(ROOT / page).read_text(encoding="utf-8") for page in ("docs/reference/python.md", "README.md")]
    for example in re.findall(r"```python\n(.*?)```", "".join(pages), re.DOTALL):
        exec(example, names)  # noqa: S102 (the manual's own code)
    from_dask = scipy.sparse.vstack([scipy.sparse.load_npz(path) for path in sorted(Path().glob("weights-*"))])
    assert abs(from_dask - Vectorizer(preset="bm25").fit_transform(frame.text)).max() == 0

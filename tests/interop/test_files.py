"""Model files and exports, as NumPy, pandas and pyLDAvis read them."""

import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyLDAvis
import pytest
from program import topicscope

TOPICS = 8
NOTES = "tests/store/data/notes.csv"


def strings(array):
    return array.tobytes().decode().split("\0")[:-1]


@pytest.fixture(scope="module", params=["lda", "plsa", "lsa"])
def trained(request, tmp_path_factory):
    path = tmp_path_factory.mktemp(request.param) / "english.model"
    options = ["--algo", request.param, "-k", TOPICS, "--json", "-o", path]
    return path, json.loads(topicscope("train", "--sample", "english", *options))


def test_numpy_opens_the_model(trained):
    path, report = trained
    assert zipfile.ZipFile(path).testzip() is None
    model = np.load(path)
    manifest = json.loads(model["manifest.json"])
    assert manifest["recipe"]["options"]["algo"] == report["algo"]
    assert model["doc_topic"].shape == (report["documents"], TOPICS)
    assert np.array_equal(np.bincount(model["token_words"]), model["word_tokens"])
    words = strings(model["words"])
    for topic, weights in zip(report["topics"], model["word_topic"].T):
        assert words[weights.argmax()] == topic["words"][0]["word"]
        assert weights.max() == pytest.approx(topic["words"][0]["weight"], rel=1e-6)


def test_a_model_that_numpy_wrote_again_opens(trained, tmp_path):
    path, _ = trained
    model = np.load(path)
    again = tmp_path / "again.npz"
    np.savez_compressed(again, **{n: model[n] for n in model.files if n != "manifest.json"})
    with zipfile.ZipFile(again, "a") as archive:
        archive.writestr("manifest.json", model["manifest.json"])
    assert topicscope("topics", again, "--json") == topicscope("topics", path, "--json")


def test_the_documented_example_runs(tmp_path, monkeypatch):
    example = re.search(
        r"```python\n(import json\n.*?)```", Path("docs/formats.md").read_text(), re.DOTALL
    )
    monkeypatch.chdir(tmp_path)
    report = json.loads(topicscope("train", "--sample", "english", "--json", "-o", "english.model"))
    printed = subprocess.check_output([sys.executable, "-c", example[1]], text=True)
    assert report["topics"][0]["words"][0]["word"] in printed


def test_pandas_reads_the_tables_exactly(trained, tmp_path):
    path, report = trained
    topicscope("export", path, "--to", "csv", "-o", tmp_path)
    model = np.load(path)

    docs = pd.read_csv(tmp_path / "doc_topics.csv", dtype={"id": str})
    assert list(docs["id"]) == strings(model["ids"])
    assert docs["tokens"].sum() == report["tokens"]
    assert np.array_equal(docs.filter(like="topic_").to_numpy(np.float32), model["doc_topic"])

    words = pd.read_csv(tmp_path / "topic_words.csv", keep_default_na=False)
    table = words.pivot(index="word", columns="topic", values="weight").fillna(0)
    assert np.array_equal(
        table.loc[strings(model["words"])].to_numpy(np.float32), model["word_topic"]
    )

    topics = pd.read_csv(tmp_path / "topics.csv")
    assert list(topics["coherence"]) == pytest.approx([t["coherence"] for t in report["topics"]])
    trace = pd.read_csv(tmp_path / "trace.csv")
    np.testing.assert_allclose(trace.to_numpy(), model["trace"], rtol=1e-13)


@pytest.mark.parametrize("algo", ["lda", "plsa"])
@pytest.mark.parametrize("corpus", [["--sample", "english"], [NOTES]])
def test_pyldavis_takes_the_json(algo, corpus, tmp_path):
    path = tmp_path / "vis.model"
    report = json.loads(topicscope("train", *corpus, "--algo", algo, "-k", 3, "--json", "-o", path))
    topicscope("export", path, "--to", "ldavis", "-o", tmp_path)
    arguments = json.loads((tmp_path / "ldavis.json").read_text())
    prepared = pyLDAvis.prepare(**arguments, sort_topics=False, n_jobs=1)
    shares = [100 * topic["share"] for topic in report["topics"]]
    assert list(prepared.topic_coordinates["Freq"]) == pytest.approx(shares, abs=3)
    assert "Infinity" not in prepared.to_json()

"""Coherence against gensim, relevance and the map against pyLDAvis, NMI against scikit-learn.

MEASURES_CORPUS may name another CSV file, and MEASURES_LABEL its column of labels.
"""

import functools
import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pyLDAvis
import pytest
from gensim.corpora import Dictionary
from gensim.models import CoherenceModel
from sklearn.metrics import normalized_mutual_info_score

ROOT = Path(__file__).resolve().parents[2]
CORPUS = os.environ.get("MEASURES_CORPUS", ROOT / "sample-corpora" / "english.csv")
LABEL = os.environ.get("MEASURES_LABEL", "subject")
TOPICS = 12


@functools.cache
def measure(algo, relevance=0.6):
    tool = Path(os.environ["INTEROP_TOOLS"]) / "measures"
    command = [tool, CORPUS, algo, str(TOPICS), str(relevance), LABEL]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    return {name: np.array(values) for name, values in json.loads(output).items()}


def words(numbers):
    return [f"w{number:.0f}" for number in numbers]


def texts_of(ours):
    ends = np.cumsum(ours["doc_lengths"]).astype(int)
    return [words(text) for text in np.split(ours["tokens"], ends[:-1]) if len(text)]


def prepare(ours):
    """pyLDAvis finds topic sizes from theta, which LDA smooths; ours are the counts themselves."""
    counts = np.bincount(ours["tokens"].astype(int))
    return pyLDAvis.prepare(
        topic_term_dists=ours["word_topic"].reshape(-1, TOPICS).T,
        doc_topic_dists=[ours["shares"]],
        doc_lengths=[counts.sum()],
        vocab=words(range(len(counts))),
        term_frequency=counts,
        lambda_step=0.1,
        sort_topics=False,
        n_jobs=1,
    )


@pytest.mark.parametrize("algo", ["lda", "plsa", "lsa"])
@pytest.mark.parametrize(("name", "theirs"), [("npmi", "c_npmi"), ("umass", "u_mass")])
def test_coherence_agrees_with_gensim(algo, name, theirs):
    ours = measure(algo)
    texts = texts_of(ours)
    model = CoherenceModel(
        topics=[words(topic) for topic in ours["top_words"].reshape(TOPICS, -1)],
        texts=texts,
        dictionary=Dictionary(texts),
        coherence=theirs,
        window_size=max(map(len, texts)) + 1,
        topn=10,
        processes=1,
    )
    np.testing.assert_allclose(ours[name], model.get_coherence_per_topic(), atol=1e-9)


@pytest.mark.parametrize("algo", ["lda", "plsa"])
@pytest.mark.parametrize("relevance", [0.0, 0.3, 0.6, 1.0])
def test_relevance_agrees_with_pyldavis(algo, relevance):
    """Tied words may come in any order, so it is the scores that must be equal, rank by rank."""
    ours = measure(algo, relevance)
    prepared = prepare(ours)
    phi = ours["word_topic"].reshape(-1, TOPICS)
    for topic, top in enumerate(ours["relevant_words"].reshape(TOPICS, -1).astype(int)):
        theirs = prepared.sorted_terms(topic + 1, relevance)["relevance"][: len(top)]
        overall = phi[top] @ ours["shares"]
        scores = np.log(phi[top, topic]) - (1 - relevance) * np.log(overall)
        # pyLDAvis rounds to four places.
        np.testing.assert_allclose(scores, theirs, atol=1e-4)


@pytest.mark.parametrize("algo", ["lda", "plsa"])
def test_map_agrees_with_pyldavis(algo):
    ours = measure(algo)
    points = ours["map"].reshape(TOPICS, 2)
    theirs = prepare(ours).topic_coordinates[["x", "y"]].to_numpy().real
    signs = np.sign((points * theirs).sum(axis=0))
    np.testing.assert_allclose(points * signs, theirs, atol=1e-4)


@pytest.mark.parametrize("algo", ["lda", "plsa", "lsa"])
def test_label_agreement_agrees_with_scikit_learn(algo):
    ours = measure(algo)
    kept = ours["doc_lengths"] > 0
    largest = np.abs(ours["doc_topic"].reshape(-1, TOPICS)).argmax(axis=1)
    labels = pd.read_csv(CORPUS)[LABEL]
    theirs = normalized_mutual_info_score(labels[kept], largest[kept])
    assert ours["agreement"][0] == pytest.approx(theirs, abs=1e-12)

"""Runs one peer once, in a process of its own: peers.py NAME JOB_JSON OUTPUT_NPZ.

Each function times the work alone, without reading the input or compiling.
"""

import gzip
import json
import os
import subprocess
import sys
import time
import warnings
from types import SimpleNamespace

import numpy as np
from tokens import ALPHA, BETA, Tokens, log_entropy


def timed(work):
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def tomotopy_model(job):
    import tomotopy

    model = tomotopy.LDAModel(k=job.topics, alpha=ALPHA, eta=BETA, seed=job.seed)
    model.optim_interval = 10 if job.learn_alpha else 0
    with open(job.path, encoding="utf-8") as lines:
        for line in lines:
            model.add_doc(line.split())
    model.train(0, workers=job.threads)
    return model


def tomotopy_lda(job):
    model = tomotopy_model(job)
    seconds, _ = timed(lambda: model.train(job.iterations, workers=job.threads))
    assignments = np.concatenate([doc.topics for doc in model.docs])
    return {"seconds": seconds, "assignments": assignments, "alpha": model.alpha}


def tomotopy_infer(job):
    model = tomotopy_model(job)
    model.train(job.iterations, workers=job.threads)
    with open(job.new_path, encoding="utf-8") as lines:
        docs = [model.make_doc(line.split()) for line in lines]
    seconds, (mixtures, _) = timed(lambda: model.infer(docs, iterations=100, workers=job.threads))
    return {"seconds": seconds, "mixtures": np.array(mixtures)}


def mallet_lda(job):
    home = os.environ["MALLET_HOME"]
    os.environ.update(PATH=f"{home}/bin:{os.environ['PATH']}", MALLET_MEMORY="8g")
    instances, state = f"{job.path}.mallet", f"{job.path}.state.gz"
    if not os.path.exists(instances):
        subprocess.run(
            ["mallet", "import-file", "--input", job.path, "--output", instances, "--keep-sequence",
             "--preserve-case", "--line-regex", "^(.*)$", "--name", "0", "--label", "0",
             "--data", "1", "--token-regex", r"\S+"],
            check=True,
        )  # fmt: skip
    options = {
        "input": instances,
        "num-topics": job.topics,
        "num-iterations": job.iterations,
        "num-threads": job.threads,
        "alpha": ALPHA * job.topics,
        "beta": BETA,
        "optimize-interval": 10 if job.learn_alpha else 0,
        "show-topics-interval": 0,
        "random-seed": job.seed,
        "output-state": state,
    }
    arguments = [part for name, value in options.items() for part in (f"--{name}", str(value))]
    clock = {}
    with subprocess.Popen(["mallet", "train-topics", *arguments], stderr=subprocess.PIPE) as log:
        for line in log.stderr:
            clock[line.split(b":")[0]] = time.perf_counter()
    with gzip.open(state, "rt", encoding="utf-8") as lines:
        _, alpha, beta = (next(lines).split()[2:] for _ in range(3))
        assignments = np.fromiter((int(line.rsplit(None, 1)[1]) for line in lines), np.int32)
    return {
        "seconds": clock[b"Total time"] - clock[b"total tokens"],
        "assignments": assignments,
        "alpha": np.array(alpha, float),
        "beta": float(beta[0]),
    }


def enstop_plsa(job):
    from enstop.plsa import plsa_fit

    def fit(counts, iterations):
        weights = np.ones(counts.shape[0], np.float32)
        return plsa_fit(counts, job.topics, weights, n_iter=iterations, n_iter_per_test=iterations,
                        tolerance=0.0, random_state=job.seed)  # fmt: skip

    counts = Tokens.read(job.path).counts().astype(np.float32)
    fit(counts[:50], 2)
    seconds, (theta, phi) = timed(lambda: fit(counts, job.iterations))
    return {"seconds": seconds, "doc_topic": theta, "word_topic": phi.T}


def sklearn_plsa(job):
    """NMF under the Kullback-Leibler loss has PLSA's objective."""
    from sklearn.decomposition import NMF

    counts = Tokens.read(job.path).counts().astype(np.float32)
    model = NMF(job.topics, init="random", solver="mu", beta_loss="kullback-leibler", tol=0,
                max_iter=job.iterations, random_state=job.seed)  # fmt: skip
    seconds, left = timed(lambda: model.fit_transform(counts))
    right = model.components_
    return {"seconds": seconds, "doc_topic": left * right.sum(axis=1), "word_topic": right.T}


def bigartm_plsa(job):
    os.environ["PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION"] = "python"
    import artm

    tokens = Tokens.read(job.path)
    counts = tokens.counts()
    with open("counts.vw", "w", encoding="utf-8") as file:
        for doc, row in enumerate(counts):
            cells = " ".join(f"w{word}:{n:.0f}" for word, n in zip(row.indices, row.data))
            file.write(f"{doc} {cells}\n")
    batches = artm.BatchVectorizer(
        data_path="counts.vw", data_format="vowpal_wabbit", target_folder=f"batches{os.getpid()}"
    )
    model = artm.ARTM(num_topics=job.topics, dictionary=batches.dictionary, seed=job.seed,
                      num_processors=job.threads, num_document_passes=job.document_passes,
                      cache_theta=True, reuse_theta=True, theta_columns_naming="title")  # fmt: skip
    seconds, _ = timed(lambda: model.fit_offline(batches, num_collection_passes=job.iterations))
    theta, phi = model.get_theta().T, model.get_phi()
    words = [int((name[1] if isinstance(name, tuple) else name)[1:]) for name in phi.index]
    return {
        "seconds": seconds,
        "doc_topic": theta.to_numpy(float)[np.argsort(theta.index.astype(int))],
        "word_topic": phi.to_numpy(float)[np.argsort(words)],
    }


def propack_lsa(job):
    from scipy.sparse.linalg import svds

    matrix = log_entropy(Tokens.read(job.path).counts())
    seconds, (_, values, _) = timed(lambda: svds(matrix, job.topics, solver="propack"))
    return {"seconds": seconds, "singular_values": np.sort(values)[::-1]}


def sklearn_lsa(job):
    from sklearn.decomposition import TruncatedSVD

    matrix = log_entropy(Tokens.read(job.path).counts())
    seconds, model = timed(lambda: TruncatedSVD(job.topics, random_state=job.seed).fit(matrix))
    return {"seconds": seconds, "singular_values": model.singular_values_}


def gensim_lsa(job):
    from gensim.models import LsiModel

    matrix = log_entropy(Tokens.read(job.path).counts()).T.tocsc()
    names = dict.fromkeys(range(matrix.shape[0]), "")
    seconds, model = timed(lambda: LsiModel(matrix, job.topics, names))
    return {"seconds": seconds, "singular_values": model.projection.s}


def sklearn_counts(job):
    from sklearn.feature_extraction.text import CountVectorizer

    with open(job.path, encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    seconds, _ = timed(lambda: CountVectorizer(stop_words="english").fit_transform(texts))
    return {"seconds": seconds}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    peer, settings, output = sys.argv[1:]
    np.savez(output, **globals()[peer](SimpleNamespace(**json.loads(settings))))

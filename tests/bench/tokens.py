"""Tokenised corpora, and the quality measures by which every tool's result is scored."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.special import gammaln

ALPHA = 0.1
BETA = 0.01


@dataclass
class Tokens:
    """Words are numbered by first appearance, as topicscope and MALLET number them."""

    vocabulary: list
    docs: np.ndarray
    words: np.ndarray

    @classmethod
    def read(cls, path):
        numbers, docs, words = {}, [], []
        with open(path, encoding="utf-8") as lines:
            for doc, line in enumerate(lines):
                row = [numbers.setdefault(word, len(numbers)) for word in line.split()]
                words += row
                docs += [doc] * len(row)
        return cls(list(numbers), np.array(docs, np.int32), np.array(words, np.int32))

    @property
    def shape(self):
        return int(self.docs[-1]) + 1, len(self.vocabulary)

    def write(self, path, keep):
        labels = np.array(self.vocabulary, dtype=object)[self.words[keep]]
        rows = np.split(labels, np.flatnonzero(np.diff(self.docs[keep])) + 1)
        Path(path).write_text("".join(" ".join(row) + "\n" for row in rows), encoding="utf-8")

    def counts(self):
        return sparse.csr_matrix((np.ones(len(self.docs)), (self.docs, self.words)), self.shape)

    def topic_counts(self, assignments, topics):
        return [
            np.bincount(rows.astype(np.int64) * topics + assignments, minlength=size * topics)
            .reshape(size, topics)
            for rows, size in zip((self.docs, self.words), self.shape)
        ]


def log_entropy(counts):
    """The matrix that LSA decomposes by default."""
    shares = counts.multiply(1 / counts.sum(axis=0)).tocsr()
    shares.data *= np.log(shares.data)
    weighted = counts.log1p().multiply(1 + shares.sum(axis=0) / np.log(1 + counts.shape[0])).tocsr()
    return sparse.diags(1 / sparse.linalg.norm(weighted, axis=1)) @ weighted


def joint_likelihood(tokens, assignments, topics):
    """log P(w, z) for each token."""
    doc_counts, word_counts = tokens.topic_counts(assignments, topics)
    total = 0.0
    for counts, prior in ((doc_counts, ALPHA), (word_counts.T, BETA)):
        prior_sum = prior * counts.shape[1]
        total += (gammaln(counts[counts > 0] + prior) - gammaln(prior)).sum()
        total -= (gammaln(counts.sum(axis=1) + prior_sum) - gammaln(prior_sum)).sum()
    return total / len(assignments)


def mean_likelihood(docs, words, doc_weights, word_weights):
    """The mean of log sum_k theta phi, from rows for documents and words in any scale."""
    theta = doc_weights / doc_weights.sum(axis=1, keepdims=True).clip(1e-300)
    phi = word_weights / word_weights.sum(axis=0).clip(1e-300)
    total = 0.0
    for part in np.array_split(np.arange(len(docs)), len(docs) // 50_000 + 1):
        total += np.log((theta[docs[part]] * phi[words[part]]).sum(axis=1).clip(1e-30)).sum()
    return total / len(docs)


def hold_out(tokens):
    """A mask of 5% of the tokens, never a word's first or a document's first."""
    hidden = np.random.default_rng(1).random(len(tokens.docs)) < 0.05
    for numbers in (tokens.docs, tokens.words):
        hidden[np.unique(numbers, return_index=True)[1]] = False
    return hidden

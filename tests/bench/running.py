"""Runs topicscope or a peer as a child process, and measures it."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

PROGRAM = os.environ["TOPICSCOPE"]
PEERS = Path(__file__).resolve().with_name("peers.py")
THREAD_VARIABLES = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "NUMBA_NUM_THREADS")


class Failed(Exception):
    """The child's last line of complaint."""


def run(command, environment=None, output="output.txt"):
    """Returns the wall, user and system time, and the peak memory in MB."""
    with open(output, "wb") as results, tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        # GNU time starts the child from a small process, so that our own memory is not counted.
        status = subprocess.call(
            ["/usr/bin/time", "--format=%U %S %M", "--output=usage.txt", *map(str, command)],
            stdout=results, stderr=errors, env=environment,
        )  # fmt: skip
        wall = time.perf_counter() - started
        if status != 0:
            errors.seek(0)
            raise Failed(errors.read().decode(errors="replace").strip().rsplit("\n", 1)[-1])
    user, system, peak = map(float, Path("usage.txt").read_text().split())
    return {"wall": wall, "user": user, "system": system, "memory": peak / 1000}


def topicscope(*arguments, output="output.txt"):
    return run([PROGRAM, *arguments], output=output)


def train(path, *options):
    """Trains on tokens, and returns the timings with the arrays of the model file."""
    result = topicscope("train", path, "--tokenized", "--json", "-o", "trained.model", *options)
    seconds = json.loads(Path("output.txt").read_text())["seconds"]
    with np.load("trained.model") as model:
        wanted = ("assignments", "alpha", "doc_topic", "word_topic", "singular_values")
        result.update({name: model[name] for name in wanted if name in model})
        result["beta"] = json.loads(model["manifest.json"])["training"]["beta"]
    return {**result, "seconds": seconds["train"], "setup": seconds["setup"]}


def peer(name, seed=1, **job):
    job = {"seed": seed, "threads": 1, "learn_alpha": False, **job}
    # Each peer's BLAS chooses its own best kernel.
    environment = {key: value for key, value in os.environ.items() if "OPENBLAS" not in key}
    environment.update(dict.fromkeys(THREAD_VARIABLES, str(job["threads"])))
    result = run([sys.executable, "-B", PEERS, name, json.dumps(job), "peer.npz"], environment)
    with np.load("peer.npz") as arrays:
        return {**result, **arrays, "seconds": float(arrays["seconds"])}

"""MALLET takes our state and we take its, and both report the same likelihood."""

import json
import os
import re
import subprocess

import pytest
from program import topicscope

TOPICS = 8
# MALLET approximates the log-gamma function, and prints five decimals.
PRECISION = 1e-5


def run_installed(program, *arguments):
    folder = os.environ["INTEROP_MALLET"]
    environment = {**os.environ, "PATH": f"{folder}/bin:{os.environ['PATH']}"}
    command = [f"{folder}/bin/{program}", *map(str, arguments)]
    result = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    return result


def mallet(*arguments):
    return run_installed("mallet", *arguments).stderr


def likelihood_in(model):
    classes = "{0}/class:{0}/lib/mallet-deps.jar".format(os.environ["INTEROP_MALLET"])
    source = "tests/interop/Likelihood.java"
    return float(run_installed("java", "-cp", classes, source, model).stdout)


def imported(sample, folder):
    """The sample's tokens as MALLET's instances, in the way that docs/formats.md gives."""
    tokens, instances = folder / "tokens.txt", folder / "tokens.mallet"
    tokens.write_text(topicscope("corpus", "--sample", sample, "--tokens"))
    reading = ["--line-regex", "(.*)", "--name", 0, "--label", 0, "--data", 1]
    splitting = ["--token-regex", r"\S+", "--preserve-case", "--keep-sequence"]
    mallet("import-file", "--input", tokens, "--output", instances, *reading, *splitting)
    return instances


@pytest.mark.parametrize("sample", ["english", "chinese"])
@pytest.mark.parametrize("priors", [["--fixed-priors"], []])
def test_mallet_takes_our_state(sample, priors, tmp_path):
    model = tmp_path / "ours.model"
    report = json.loads(
        topicscope("train", "--sample", sample, "-k", TOPICS, *priors, "--json", "-o", model)
    )
    topicscope("export", model, "--to", "mallet", "-o", tmp_path)
    training = ["--input", imported(sample, tmp_path), "--num-topics", TOPICS]
    state = ["--input-state", tmp_path / "state.gz", "--output-model", tmp_path / "theirs"]
    mallet("train-topics", *training, *state, "--num-iterations", 0)
    theirs = likelihood_in(tmp_path / "theirs")
    assert report["joint_log_likelihood"] == pytest.approx(theirs, abs=PRECISION)


@pytest.mark.parametrize("sample", ["english", "chinese"])
@pytest.mark.parametrize("interval", [0, 10])
def test_we_take_mallets_state(sample, interval, tmp_path):
    state = tmp_path / "state.gz"
    training = ["--input", imported(sample, tmp_path), "--num-topics", TOPICS, "--random-seed", 1]
    schedule = ["--num-iterations", 60, "--optimize-interval", interval, "--optimize-burn-in", 20]
    log = mallet("train-topics", *training, *schedule, "--output-state", state)
    theirs = float(re.findall(r"LL/token: (\S+)", log)[-1])
    report = json.loads(topicscope("topics", state, "--json"))
    assert report["joint_log_likelihood"] == pytest.approx(theirs, abs=PRECISION)

    continued = json.loads(topicscope("train", state, "--iterations", 5, "--json"))
    assert continued["iterations"] == 5
    assert continued["joint_log_likelihood"] == pytest.approx(theirs, abs=0.1)

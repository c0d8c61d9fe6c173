"""Times every command, reader and export on corpora of very different shapes."""

import argparse
import csv
import gzip
import json
import os
import shutil
import tempfile
from collections import Counter
from pathlib import Path

from running import Failed, topicscope

# Documents, tokens in each, and words.
SHAPES = {
    "tiny": (50, 40, 300),
    "short": (1_000_000, 10, 50_000),
    "long": (10, 1_000_000, 50_000),
    "10M": (50_000, 200, 100_000),
    "100M": (500_000, 200, 100_000),
}
# Converting a corpus in Python takes long, and readers do not care how large a file is beyond this.
MOST_CONVERTED_BYTES = 200e6
MOST_TABLE_CELLS = 6e8


def write_formats(rows):
    """Writes the documents in every format, and yields each one's path."""
    with open("c.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(rows)])
    yield "c.csv"
    records = [{"id": number, "text": row} for number, row in enumerate(rows)]
    Path("c.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    yield "c.jsonl"
    Path("c.json").write_text(json.dumps(records))
    yield "c.json"
    Path("c.jsonl.gz").write_bytes(gzip.compress(Path("c.jsonl").read_bytes(), 1))
    yield "c.jsonl.gz"

    numbers = {}
    bags = [Counter(numbers.setdefault(word, len(numbers)) for word in row.split()) for row in rows]
    Path("vocab.txt").write_text("".join(word + "\n" for word in numbers), encoding="utf-8")
    with open("c.ldac", "w") as file:
        for bag in bags:
            print(len(bag), *(f"{word}:{count}" for word, count in bag.items()), file=file)
    yield "c.ldac"
    cells = "".join(f"{doc} {word + 1} {count}\n"
                    for doc, bag in enumerate(bags, 1) for word, count in bag.items())  # fmt: skip
    sizes = len(bags), len(numbers), cells.count("\n")
    Path("docword.txt").write_text("{}\n{}\n{}\n".format(*sizes) + cells)
    yield "docword.txt"
    banner = "%%MatrixMarket matrix coordinate real general\n{} {} {}\n"
    Path("c.mm").write_text(banner.format(*sizes) + cells)
    yield "c.mm"

    if len(rows) <= 100_000:
        os.mkdir("folder")
        for number, row in enumerate(rows):
            Path(f"folder/{number}.txt").write_text(row, encoding="utf-8")
        yield "folder"
        yield os.path.basename(shutil.make_archive("c", "tar", "folder"))


def commands(corpus):
    """Yields each row's name and arguments."""
    yield "corpus", ("corpus", corpus, "--json")
    report = json.loads(Path("output.txt").read_text())
    yield "corpus --tokens", ("corpus", corpus, "--tokens")
    if os.path.getsize("output.txt") < MOST_CONVERTED_BYTES:
        for path in write_formats(Path("output.txt").read_text(encoding="utf-8").splitlines()):
            yield f"corpus {path}", ("corpus", path, "--json")

    for topics in (5, 100, 1000):
        if (report["documents"] + report["words"]) * topics > MOST_TABLE_CELLS:
            continue
        for algo in ("lsa", "plsa", "lda"):
            length = () if algo == "lsa" else ("--iterations", 10)
            yield (f"train {algo} K {topics}",
                   ("train", corpus, "--algo", algo, "-k", topics, *length, "-o", "m.model"))  # fmt: skip
            if topics < 1000:
                yield f"infer {algo} K {topics}", ("infer", "m.model", corpus)
        for command in ("topics", "docs", "docs --json", "docs --topic 1", "docs --grep ab.+ba"):
            yield f"{command} K {topics}", (*command.split(), "m.model")
        yield f"compare K {topics}", ("compare", "m.model", "m.model")
        for export in ("csv", "dat", "mallet", "ldavis", "html"):
            yield f"export {export} K {topics}", ("export", "m.model", "--to", export, "-o", "out")
            shutil.rmtree("out", ignore_errors=True)
    yield "sweep K 5,10", ("sweep", corpus, "-k", "5,10", "--iterations", 10)


def measure(name, corpus):
    print(f"\n### {name}\n\n| Command | Seconds | Peak MB |\n|---|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        if not corpus:
            corpus = "generated.txt"
            documents, length, words = SHAPES[name]
            topicscope("generate", "-k", 20, "--zipf", 1, "--documents", documents,
                       "--length", length, "--words", words, "-o", corpus)  # fmt: skip
            os.remove(f"{corpus}.truth.csv")
        for row, arguments in commands(corpus):
            try:
                result = topicscope(*arguments)
                print(f"| {row} | {result['wall']:.3f} | {result['memory']:.0f} |", flush=True)
            except Failed as failure:
                print(f"| {row} | {failure} | |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", type=os.path.abspath)
    parser.add_argument("--shapes", nargs="*", choices=SHAPES, default=list(SHAPES))
    settings = parser.parse_args()
    if settings.corpus:
        measure(os.path.basename(settings.corpus), settings.corpus)
    for name in settings.shapes:
        measure(name, None)


if __name__ == "__main__":
    main()

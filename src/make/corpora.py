"""Prints an unpacked package's texts as JSON Lines: corpora.py NAME FOLDER."""

import csv
import gzip
import json
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

Document = dict[str, str]

FEWEST_ENTRY_WORDS = 40
FEWEST_PAGE_CHARACTERS = 200
HAN = re.compile(r"[\u4e00-\u9fff]")


def state_of_the_union(folder: Path) -> Iterator[Document]:
    """One document for each address."""
    data = folder / "sotu" / "data"
    with (data / "metadata.csv").open(encoding="utf-8", newline="") as table:
        for row in csv.DictReader(table):
            if row["is_sotu"] == "True":
                speech = data / "speeches" / f"{row['fileid']}.txt"
                yield {
                    "id": row["fileid"],
                    "year": row["year"],
                    "president": row["president_full"],
                    "party": row["party"],
                    "delivery": row["sotu_type"],
                    "text": speech.read_text(encoding="utf-8").strip(),
                }


def unwrap(text: str) -> str:
    """Puts each paragraph on one line."""
    paragraphs = (" ".join(part.split()) for part in re.split(r"\n\s*\n", text))
    return "\n\n".join(filter(None, paragraphs))


def take(pattern: str, text: str) -> tuple[str, str]:
    """The first group of the first match, or "", and the text without any match."""
    match = re.search(pattern, text)
    return match[1] if match else "", re.sub(pattern, "", text)


def foldoc(folder: Path) -> Iterator[Document]:
    """One document for each entry that is more than a cross-reference."""
    packed = (folder / "usr/share/dictd/foldoc.dict.dz").read_bytes()
    # An entry is its headwords at the margin, then its indented text.
    entry = re.compile(r"^(\S.*)\n(?:\S.*\n)*((?:(?:[ \t].*)?\n)+)", re.MULTILINE)
    seen = set()
    for headword, body in entry.findall(gzip.decompress(packed).decode("utf-8")):
        if headword.startswith("00-database") or headword in seen:
            continue
        year, text = take(r"\((\d{4})-\d\d-\d\d\)", unwrap(body))
        subject, text = take(r"(?m)(?:^|(?<=^\d\. ))<([a-z -]+)[a-z, -]*> ", text)
        text = re.sub(r"(?m)^\[.*\]\.?$", "", text)  # sources, on lines of their own
        text = re.sub(r"\(\w+:[^\s)]*\)|[{}]", "", text)  # link targets and marks
        if len(text.split()) >= FEWEST_ENTRY_WORDS:
            seen.add(headword)
            yield {
                "id": headword,
                "subject": subject,
                "year": year,
                "text": unwrap(text),
            }


def chinese_prose(page: str) -> str:
    """The lines with Chinese in them, without directives and translators' credits."""
    skipped = re.compile(r"\s*(\.\. |:)|.*(@|维护者[:：]|译者[:：])")
    lines = (
        line if HAN.search(line) and not skipped.match(line) else ""
        for line in page.splitlines()
    )
    text = re.sub(
        r"``.*?``|:\w+:`.*?`|[\w/-]+\.rst|[*`|]",
        "",
        unwrap("\n".join(lines)),
        flags=re.ASCII,
    )
    # Lines may break in the middle of a word.
    return re.sub(f"(?<={HAN.pattern}) (?={HAN.pattern})", "", text)


def linux_zh(folder: Path) -> Iterator[Document]:
    """One document for each page of the Chinese translation."""
    for root in folder.glob("usr/share/doc/*/html/_sources/translations/zh_CN"):
        for page in sorted(root.rglob("*.rst.txt")):
            path = page.relative_to(root)
            text = chinese_prose(page.read_text(encoding="utf-8"))
            if len(HAN.findall(text)) >= FEWEST_PAGE_CHARACTERS:
                yield {
                    "id": str(path).removesuffix(".rst.txt"),
                    "section": path.parts[0] if len(path.parts) > 1 else "",
                    "text": text,
                }


CORPORA: dict[str, Callable[[Path], Iterator[Document]]] = {
    "state-of-the-union": state_of_the_union,
    "foldoc": foldoc,
    "linux-zh": linux_zh,
}


def main(name: str, folder: str) -> None:
    documents = list(CORPORA[name](Path(folder)))
    if not documents:
        sys.exit(f"no texts in {folder}: the package's layout has changed")
    for document in documents:
        line = json.dumps(document, ensure_ascii=False) + "\n"
        sys.stdout.buffer.write(line.encode("utf-8"))


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Reading a table of a million rows, beside the standard library reading the same file into the same pairs."""

import csv
import json
import random
import re
import resource
import subprocess
import sys
import time
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from benchmarks.processes import print_table
from bpelab.bpe.options import convention_options
from bpelab.corpus.reading import read_corpus

_ROWS, _TYPED_REPEATS = 1_000_000, 2000
# What stands before the rows, one row, between two rows, and after them.
_FORMS = {
    "plain": ("", "{} {}", "\n", "\n"),
    "csv": ("word,count\n", "{},{}", "\n", "\n"),
    "json": ("{", '"{}": {}', ", ", "}"),
    "python": ("[", "('{}', {})", ",\n", "]"),
}
_OPTIONS = convention_options("textbook")


def _write(path: Path) -> None:
    """Random words with Zipf's counts."""
    before, row, between, after = _FORMS[path.name]
    draw = random.Random(0)
    with path.open("w") as file:
        for rank in range(1, _ROWS + 1):
            word = "".join(draw.choices(ascii_lowercase, k=draw.randint(6, 11)))
            file.write((between if rank > 1 else before) + row.format(word, 10 * _ROWS // rank))
        file.write(after)


def _ours(path: Path) -> int:
    return len(read_corpus(path.read_bytes(), _OPTIONS).corpus.counts)


def _peer(path: Path) -> int:
    with path.open() as file:
        if path.name == "json":
            return len(tuple(json.load(file).items()))
        if path.name == "python":  # `ast.literal_eval` would take gigabytes.
            return len(tuple({word: int(count) for word, count in re.findall(r"'(\w+)', (\d+)", file.read())}.items()))
        rows = csv.reader(file, delimiter="," if path.name == "csv" else " ")
        return len(tuple({word: int(count) for word, count in rows if count != "count"}.items()))


def _measure(reader: str, path: Path) -> None:
    """Prints the CPU seconds of one reading, the process's peak in megabytes, and the words found."""
    started = time.process_time()
    words = {"ours": _ours, "peer": _peer}[reader](path)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(time.process_time() - started, peak / (1 << 20 if sys.platform == "darwin" else 1 << 10), words)


def _in_new_process(reader: str, path: Path) -> list[float]:
    printed = subprocess.check_output([sys.executable, "-m", "benchmarks.reading", reader, path])
    return [float(figure) for figure in printed.split()]


def main() -> None:
    rows = []
    with TemporaryDirectory() as folder:
        for form in _FORMS:
            _write(path := Path(folder, form))
            seconds, size, words = _in_new_process("ours", path)
            peer_seconds, peer_size, peer_words = _in_new_process("peer", path)
            if words != peer_words:
                raise SystemExit(f"{form}: read {words:.0f} words, where the peer read {peer_words:.0f}.")
            rows.append(
                [form, f"{seconds:.1f} s", f"{seconds / peer_seconds:.1f}", f"{size:.0f} MB", f"{size / peer_size:.2f}"]
            )
    print_table(("Form", "CPU time", "Ratio", "Peak memory", "Ratio"), rows)
    started = time.process_time()
    for _ in range(_TYPED_REPEATS):
        read_corpus(b"low 5\nlower 2\nnewest 6\nwidest 3", _OPTIONS, "auto", "UTF-8")
    print(f"Four typed rows: {(time.process_time() - started) / _TYPED_REPEATS * 1000:.2f} ms")


if __name__ == "__main__":
    if sys.argv[1:]:
        _measure(sys.argv[1], Path(sys.argv[2]))
    else:
        main()

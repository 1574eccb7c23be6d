"""The HTML export of a book, beside the training that it rests on."""

import time
from statistics import median

import bpelab
from benchmarks.corpora import bible
from benchmarks.processes import print_table, verdict

_MERGES, _REPEATS = 200, 5


def main() -> None:
    text, trainings, exports = bible().read_text(), [], []
    for _ in range(_REPEATS):
        started = time.process_time()
        training = bpelab.train(text, _MERGES)
        trained = time.process_time()
        training.export("html")
        trainings.append(trained - started)
        exports.append(time.process_time() - trained)
    ratio = median(exports) / median(trainings)
    row = [f"{median(trainings):.2f} s", f"{median(exports):.2f} s", f"{ratio:.1f}", f"3, {verdict(ratio < 3)}"]
    print_table(("Training", "Export", "Ratio", "Target"), [row])


if __name__ == "__main__":
    main()

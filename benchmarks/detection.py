"""A whole `detect` against scikit-learn merely vectorising the same text: python -m benchmarks.detection"""

import subprocess
import sys
import time
from statistics import median

from training.data import data_file

CONGRESS = [str(data_file(f"streams/congress-{year}.parquet")) for year in (2020, 2021)]
VECTORISE = """
import sys, polars
from sklearn.feature_extraction.text import TfidfVectorizer
TfidfVectorizer().fit_transform(polars.read_parquet(sys.argv[1:], columns=["text"])["text"].to_list())
"""
DETECT = [sys.executable, "-m", "newsburst", "detect", *CONGRESS]
RUNS = {
    "TfidfVectorizer": [sys.executable, "-c", VECTORISE, *CONGRESS],
    "detect": DETECT,
    "detect --preset twevent": [*DETECT, "--preset", "twevent"],
    "detect --preset duarte": [*DETECT, "--preset", "duarte"],
    "--help": [sys.executable, "-m", "newsburst", "--help"],
}
ROUNDS = 3


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    for command in RUNS.values():  # Compiles the kernels and fills the disk cache.
        seconds(command)
    rounds = [{name: seconds(command) for name, command in RUNS.items()} for _ in range(ROUNDS)]
    medians = {name: median(times[name] for times in rounds) for name in RUNS}
    print("| Process | Seconds | Against TfidfVectorizer |\n|---|---|---|")
    for name, taken in medians.items():
        print(f"| {name} | {taken:.2f} | {taken / medians['TfidfVectorizer']:.2f} |")


if __name__ == "__main__":
    main()

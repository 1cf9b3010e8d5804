"""Whole runs against scikit-learn merely vectorising the same text: python -m benchmarks.detection"""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from training.data import data_file

STREAMS = {
    "Congress": (["congress-2020", "congress-2021"], ["detect --db", "detect --preset twevent"]),
    "World headlines": (["world-2024"], ["detect --by story -o", "detect --db"]),
    "Disasters in chatter": (["overlaid"], ["detect --db", "watch --db"]),
    "Indian outlets": (["india-news-hi-en"], ["watch --db"]),
}
"""Its files, and what is timed beside plain `detect`. A last option gets a fresh file."""
VECTORISE = """
import sys, polars
from sklearn.feature_extraction.text import TfidfVectorizer
TfidfVectorizer().fit_transform(polars.read_parquet(sys.argv[1:], columns=["text"])["text"].to_list())
"""
YARDSTICK, ROUNDS = "TfidfVectorizer", 3


def seconds(run: str, files: list[Path], is_first: bool = False) -> float:
    with TemporaryDirectory() as folder:
        environment = os.environ | ({"NUMBA_CACHE_DIR": folder} if is_first else {})
        command, *options = run.split()
        fresh = [Path(folder, "out.jsonl")] if run.endswith(("--db", "-o")) else []
        program = ["-c", VECTORISE] if run == YARDSTICK else ["-m", "newsburst", command]
        start = time.perf_counter()
        arguments = [sys.executable, *program, *files, *options, *fresh]
        subprocess.run(arguments, check=True, capture_output=True, env=environment)
        return time.perf_counter() - start


def main() -> None:
    print("| Stream | Run | Seconds | Against the yardstick | Against `detect` |\n|---|---|--:|--:|--:|")
    for stream, (names, others) in STREAMS.items():
        files, runs = [data_file(f"streams/{name}.parquet") for name in names], [YARDSTICK, "detect", *others]
        # The median also leaves out a first round that compiles.
        rounds = [{run: seconds(run, files) for run in runs} for _ in range(ROUNDS)]
        taken = {run: median(times[run] for times in rounds) for run in runs}
        for run in runs[1:]:
            ratios = f"{taken[run] / taken[YARDSTICK]:.2f} | {taken[run] / taken['detect']:.1f}"
            print(f"| {stream} | `{run}` | {taken[run]:.1f} | {ratios} |", flush=True)
    files = [data_file("streams/desk-english.parquet")]
    longer = (seconds("detect", files, is_first=True) - seconds("detect", files) for _ in range(ROUNDS))
    print(f"\nA first run takes {median(longer):.0f} s longer.")


if __name__ == "__main__":
    main()

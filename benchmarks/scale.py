"""How time and memory grow with the input: ten times the days or, with --posts, one run of that size."""

import argparse
import multiprocessing
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

FILES = 20


class Cost(NamedTuple):
    posts: int
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self):
        return (
            f"{self.posts:,} posts: {self.seconds:.1f} s, {self.cpu_seconds:.1f} s of CPU "
            f"({self.cpu_seconds / self.posts * 1e6:.1f} µs a post), {self.megabytes:,.0f} MB at most"
        )


def write_archive(folder, days, posts_per_day):
    """Each file has a random part of every day's posts, in no order: the hardest case for sorting."""
    import polars as pl

    from newsburst.evaluation.generator import Stream

    for number, batch in enumerate(Stream(days, posts_per_day).batches()):
        batch = batch.select("id", "time", "text", "author").sample(fraction=1, shuffle=True, seed=number)
        for file in range(FILES):
            (folder / str(file)).mkdir(exist_ok=True)
            batch.gather_every(FILES, file).write_parquet(folder / str(file) / f"{number}.parquet")
    for parts in list(folder.iterdir()):
        posts = pl.read_parquet(parts).sample(fraction=1, shuffle=True, seed=0)
        posts.write_parquet(parts.with_suffix(".parquet"), row_group_size=100_000)
        for part in parts.iterdir():
            part.unlink()
        parts.rmdir()


def measure(commands, days, posts_per_day, options=()):
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "posts")
        folder.mkdir()
        # In a process of its own, because a child's peak memory starts from its parent's.
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            pool.apply(write_archive, (folder, days, posts_per_day))
        for command in commands:
            output = Path(scratch, "events.jsonl" if command == "detect" else "background")
            start = time.perf_counter()
            process = subprocess.Popen(
                [sys.executable, "-m", "newsburst", command, folder, "-o", output, *options],
                stderr=subprocess.PIPE,
            )
            notices = process.stderr.read().decode()
            _, status, usage = os.wait4(process.pid, 0)
            if status:
                sys.exit(notices)
            kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
            cpu = usage.ru_utime + usage.ru_stime
            yield Cost(days * posts_per_day, time.perf_counter() - start, cpu, kilobytes / 1024)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", type=int, help="such as 50_000_000; needs 300 bytes a post in TMPDIR")
    parser.add_argument("--days", type=int, help="default: 10, and 100 with --posts")
    parser.add_argument("--posts-per-day", type=int, default=20_000)
    parser.add_argument("--command", choices=["detect", "background"], action="append")
    parser.add_argument("--cluster", help="a Dask scheduler; CPU time and memory are then the command's own")
    given = parser.parse_args()
    commands, options = given.command or ["detect"], ["--cluster", given.cluster] if given.cluster else []

    list(measure(commands, 5, 500, options))  # Compiles, if it must.
    if given.posts:
        days = given.days or 100
        for command, cost in zip(
            commands, measure(commands, days, given.posts // days, options), strict=True
        ):
            print(f"{command}, {days} days, {cost}; {cost.megabytes / 4096:.2f} of 4 GB")
        return
    days = given.days or 10
    costs = [list(measure(commands, days * times, given.posts_per_day, options)) for times in (1, 10)]
    for command, few, many in zip(commands, *costs, strict=True):
        print(f"{command}, {days} days, {few}\n{command}, {10 * days} days, {many}")
        print(
            f"ten times the days: {many.seconds / few.seconds:.1f} times the time "
            f"({many.cpu_seconds / few.cpu_seconds:.1f} in CPU), "
            f"{many.megabytes / few.megabytes:.2f} times the memory"
        )


if __name__ == "__main__":
    main()

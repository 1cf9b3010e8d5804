import os
import subprocess
import sys
from pathlib import Path
from pkgutil import resolve_name

from newsburst.kernels.signatures import LISTED, listed_signatures, type_of
from training.signatures import spelling_of


def helper(share, cache):
    command = [sys.executable, "-m", "newsburst.kernels.ahead", str(share)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, env=os.environ | {"NUMBA_CACHE_DIR": str(cache)})


def test_the_listed_signatures_are_those_that_a_run_calls(tmp_path):
    command = [sys.executable, "-m", "training.signatures", tmp_path / "called"]
    subprocess.run(command, check=True, cwd=Path(__file__).parents[1])
    called, listed = (set(path.read_text().splitlines()) for path in (tmp_path / "called", LISTED))
    # Whether an array can be written to depends on the version of Polars.
    assert len(called - listed) <= 2, "Run python -m training.signatures"


def test_each_listed_signature_names_a_kernel_and_types():
    for kernel, arguments in listed_signatures():
        assert resolve_name(kernel).py_func.__code__.co_argcount == len(arguments)
        assert [spelling_of(type_of(one)) for one in arguments] == arguments


def test_a_helper_leaves_its_kernels_in_the_cache(tmp_path):
    with helper(1 / len(listed_signatures()), tmp_path) as process:
        assert process.wait(60) == 0
    name = listed_signatures()[0].kernel.split(":")[1]
    assert list(tmp_path.rglob(f"*.{name}_*.nbc"))


def test_a_helper_ends_with_the_run(tmp_path):
    with helper(1, tmp_path) as process:
        process.stdin.close()
        assert process.wait(60) == 0
    assert len(list(tmp_path.rglob("*.nbi"))) < 10

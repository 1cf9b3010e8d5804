import subprocess
import sys

PROGRAM = """
import multiprocessing
import newsburst

POSTS = [{"time": f"2024-03-01T10:{n:02}", "text": f"post {n}"} for n in range(60)]

def detect():
    return newsburst.detect(POSTS).tally.posts

def monitor():
    return newsburst.Monitor().add(POSTS)

def extract():
    return newsburst.extract("An earthquake struck Izmir, and 12 people were killed.")[0].type

def in_child(function, method):
    with multiprocessing.get_context(method).Pool(1) as pool:
        try:
            print(pool.apply_async(function).get(240))
        except newsburst.NewsburstError as error:
            print(error)

if __name__ == "__main__":
    in_child(detect, "fork")
    detect()
    for function in (detect, monitor, extract):
        in_child(function, "fork")
    in_child(detect, "spawn")
"""


def test_a_child_process_works_or_fails_at_once_with_the_remedy(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    result = subprocess.run(
        [sys.executable, tmp_path / "program.py"], capture_output=True, text=True, check=True
    )
    before, detected, monitored, extracted, spawned = result.stdout.splitlines()
    assert (before, extracted, spawned) == ("60", "EARTHQUAKE", "60")
    assert detected == monitored and '"spawn"' in detected

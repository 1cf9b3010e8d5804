from dataclasses import replace
from threading import Event, current_thread

import pytest

from newsburst.pipeline.threads import Threads
from newsburst.pipeline.workers import POSTS_AT_ONCE, open_workers, paired


@pytest.mark.parametrize(
    ("size", "most_ahead"),
    [(1, 48), (POSTS_AT_ONCE // 50, 8), (POSTS_AT_ONCE // 4, 4), (POSTS_AT_ONCE * 3, 1)],
)
def test_results_keep_their_order_and_large_windows_are_not_read_far_ahead(size, most_ahead):
    taken = []

    def numbers():
        for number in range(60):
            taken.append(number)
            yield number

    with open_workers() as workers:
        workers = replace(workers, slots=8)
        results = paired(numbers(), lambda items: workers.map(pow, items, 2, posts=lambda _: size))
        found = [(number, square, taken[-1] - number) for number, square in results]
    assert [row[:2] for row in found] == [(number, number**2) for number in range(60)]
    assert max(ahead for *_, ahead in found) == most_ahead


def test_a_caller_that_would_wait_does_the_next_task():
    has_begun, may_end = Event(), Event()
    with Threads(cores=2) as threads:
        slow = threads.submit(lambda: has_begun.set() or may_end.wait(30))
        has_begun.wait()
        helped = threads.submit(lambda: may_end.set() or current_thread())
        assert slow.result() is True
        assert helped.result() is current_thread()


def test_an_error_belongs_to_its_own_task():
    with Threads(cores=2) as threads:
        first, broken, last = (threads.submit([7].__getitem__, place) for place in (0, 1, 0))
        assert last.result() == first.result() == 7
        with pytest.raises(IndexError):
            broken.result()


def test_an_interrupt_does_not_wait_for_a_running_task():
    has_begun, may_end = Event(), Event()
    with pytest.raises(KeyboardInterrupt), Threads(2) as threads:
        task = threads.submit(lambda: (has_begun.set(), may_end.wait(10)))
        has_begun.wait()
        raise KeyboardInterrupt
    assert not task.done()
    may_end.set()

import subprocess
import sys
import threading
import time

import numpy as np
import pytest

import terazi
from terazi.compute.cancellation import Cancelled, cancellable
from terazi.evaluation.workers import Workers
from terazi.learners.tree.sweeps import reachable
from tests.helpers import mixed

SCRIPT = """
import numpy
from threadpoolctl import threadpool_info, threadpool_limits
from terazi.evaluation.workers import Workers

def threads(job=None):
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

Workers().run(threads, None, [()])
import scipy.linalg  # its wheels bring a second BLAS
threadpool_limits(2, "blas")
before = threads()
assert Workers().run(threads, None, [()]) == [{1} if before else set()]
assert threads() == before
"""


def test_tasks_hold_every_blas_to_one_thread_even_one_imported_since_the_last_run():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def doubled(_job, number):
    return 2 * number


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_task_may_depend_on_the_results_so_far(jobs):
    results = [1]

    def tasks():
        for count in range(1, 6):
            while len(results) < count:
                yield None
            yield (results[-1],)

    for _, result in Workers(jobs).completed(doubled, None, tasks()):
        results.append(result)
    assert results == [1, 2, 4, 8, 16, 32]


def test_no_task_is_drawn_before_a_thread_is_free():
    drawn = []
    tasks = (drawn.append(number) or (number,) for number in range(20))
    for n_done, _ in enumerate(Workers(2).completed(doubled, None, tasks), 1):
        assert len(drawn) <= n_done + 1
    assert len(drawn) == 20


class Spinner:
    """A task that calls a kernel until it is cancelled, and one that waits for that to begin."""

    def __init__(self):
        self.started, self.cancelled = threading.Event(), threading.Event()

    def work(self, kind):
        if kind == "quick":
            return self.started.wait(60)
        deadline = time.monotonic() + 60
        try:
            while time.monotonic() < deadline:
                reachable(*np.zeros((3, 1), dtype=np.int32))
                self.started.set()
        except Cancelled:
            self.cancelled.set()
            raise


@pytest.mark.skipif(not hasattr(reachable, "py_func"), reason="kernels are not compiled")
@pytest.mark.parametrize("how", ["abandon", "stop"])
def test_a_task_that_is_given_up_ends_at_its_next_kernel(how):
    workers, spinner, finished = Workers(2), Spinner(), []
    for task, _ in workers.completed(Spinner.work, spinner, [("endless",), ("quick",)]):
        finished.append(task)
        workers.stop() if how == "stop" else workers.abandon(lambda task: task == ("endless",))
    assert finished == [("quick",)]
    assert spinner.cancelled.wait(30)


@pytest.mark.skipif(not hasattr(reachable, "py_func"), reason="kernels are not compiled")
def test_a_keyboard_interrupt_is_raised_and_ends_the_running_tasks():
    def interrupt(*_):
        raise KeyboardInterrupt

    spinner = Spinner()
    with pytest.raises(KeyboardInterrupt) as kept_by_a_notebook:  # noqa: F841
        Workers(2, interrupt).run(Spinner.work, spinner, [("endless",), ("quick",)])
    assert spinner.cancelled.wait(30)


@pytest.mark.skipif(not hasattr(reachable, "py_func"), reason="kernels are not compiled")
@pytest.mark.parametrize("model", ["c45", "forest", "boost", "additive", "mlp", "logistic"])
def test_a_slow_model_passes_checkpoints_all_through_its_fit(model):
    answers = iter([False, False, False, True])
    with cancellable(lambda: next(answers)), pytest.raises(Cancelled):
        terazi.train(mixed(200), model=model)

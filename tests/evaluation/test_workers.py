import subprocess
import sys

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

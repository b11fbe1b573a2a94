"""How soon the workbench shows its first page, and how it answers while adult runs."""

import subprocess
import time
from contextlib import contextmanager
from http import HTTPStatus
from urllib.request import ProxyHandler, build_opener

from benchmarks.harness import TERAZI, Timed, call, path_of, record

PAUSE_SECONDS = 0.4
"""Between requests, as on the run's own page."""


@contextmanager
def serving(*arguments):
    """The address that it prints."""
    command = [*TERAZI, "web", *map(str, arguments), "--no-browser"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def fetch(address, form=None):
    with build_opener(ProxyHandler({})).open(address, form) as response:
        response.read()
        return response


def first_page():
    start = time.perf_counter()
    with serving() as address:
        fetch(address)
        return Timed(time.perf_counter() - start, None)


def answers_during_run(table):
    """Of the run's page, up to and with the one that has the verdict."""
    with serving(table) as address:
        run_page = fetch(fetch(address).url + "/question", form=b"").url
        answers = []
        while not answers or answers[-1].result.status == HTTPStatus.ACCEPTED:
            time.sleep(PAUSE_SECONDS)
            answers.append(call(lambda: fetch(run_page), repeats=1))
        return answers


def run():
    quickest = min((first_page() for _ in range(3)), key=lambda each: each.seconds)
    record("The workbench's first page, from starting the process", quickest)
    answers = answers_during_run(path_of("adult.csv.gz"))
    slowest = max(answers, key=lambda each: each.seconds)
    record("Its slowest answer while adult runs", slowest, check=f"of {len(answers)} answers")


if __name__ == "__main__":
    run()

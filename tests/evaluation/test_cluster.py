"""A real scheduler and worker processes, on loopback."""

import io
import json
import socket
import threading
import time
from contextlib import redirect_stdout

import pytest

import terazi
from terazi.api.comparison_run import ComparisonRun
from terazi.cli import run as run_command
from terazi.evaluation import cluster as cluster_module
from terazi.evaluation.workers import Workers
from tests.evaluation import dask_processes
from tests.evaluation.troublemakers import Deadly, Endless
from tests.helpers import mixed

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.filterwarnings("ignore")


class Cluster:
    """One worker to begin with. A task is blamed for the first worker that dies with it."""

    def __init__(self, folder):
        self.file, self.processes = folder / "scheduler.json", []
        self.scheduler = self.start("scheduler", "--port", "0")
        self.worker = self.add_worker()

    def start(self, *role):
        common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        self.processes.append(dask_processes.start(*role, *common, "--scheduler-file", self.file))
        return self.processes[-1]

    def add_worker(self):
        return self.start("worker", "--no-nanny", "--nthreads", "1")


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def cluster(tmp_path):
    cluster = Cluster(tmp_path)
    try:
        wait_until(cluster.file.exists)
        with distributed.Client(
            scheduler_file=str(cluster.file), set_as_default=False
        ) as cluster.client:
            cluster.client.wait_for_workers(1, timeout=60)
            yield cluster
    finally:
        for process in cluster.processes:
            process.kill()
            process.join()


def test_the_json_is_the_local_run_s_even_if_a_worker_is_killed(cluster, cli, write, monkeypatch):
    client = cluster.client
    cluster.add_worker()
    client.wait_for_workers(2, timeout=60)
    data, address = write("t.csv", mixed(300).write_csv()), client.scheduler.address
    for command in (["compare", data], ["rank", data, data]):
        options = [
            *command,
            "--model",
            "nb",
            "--model",
            "logistic",
            "--resampling",
            "cv:3",
            "--json",
        ]
        assert cli(*options, "--scheduler", address) == cli(*options)

    killed = []

    def kill_one(done, total):
        if done > total / 4 and not killed:
            killed.append(done < total)
            cluster.worker.kill()

    models = ["c45", "mlp", "forest", "boost", "additive", "ensemble"]
    options = {"models": models, "resampling": "cv:4x2"}
    remote = terazi.compare(data, scheduler=client, progress=kill_one, **options)
    assert killed == [True]
    assert remote.to_dict() == terazi.compare(data, **options).to_dict()

    monkeypatch.setattr(cluster_module, "__version__", "99")
    assert "Install terazi 99 there" in cli.error("compare", data, "--scheduler", address)


def test_a_late_worker_gets_work_and_a_lost_scheduler_loses_none(cluster, write, monkeypatch):
    late, deadline, seen = [], time.monotonic() + 180, set()

    def until_both_have_worked():
        while len(seen) < 2 and time.monotonic() < deadline:
            yield ()

    workers = Workers(scheduler=cluster.client)
    for _, process in workers.completed(dask_processes.process_id, None, until_both_have_worked()):
        seen.add(process)
        late = late or [cluster.add_worker()]
    assert seen == {cluster.worker.pid, late[0].pid}

    run = ComparisonRun.execute

    def losing_the_scheduler(self):
        def kill():
            wait_until(lambda: self.has_verdict)
            cluster.scheduler.kill()

        threading.Thread(target=kill).start()
        return run(self)

    monkeypatch.setattr(ComparisonRun, "execute", losing_the_scheduler)
    data = write("t.csv", mixed(300).write_csv())
    options = ["--model=nb", "--resampling=cv:10x50", "--importance", "--json"]
    options += [f"--scheduler={cluster.client.scheduler.address}", f"--save={data}.model"]
    with redirect_stdout(io.StringIO()) as printed:
        assert run_command(["compare", str(data), *options]) == 3
    result = json.loads(printed.getvalue())
    assert result["complete"] is False
    assert result["warnings"][0]["code"] == "cluster-lost"
    assert "scheduler was lost" in result["warnings"][0]["message"]
    assert terazi.load(f"{data}.model").name == result["verdict"]["recommended"]


def test_a_time_limit_frees_the_workers_and_a_deadly_model_fails_alone(cluster, monkeypatch):
    options = {"scheduler": cluster.client, "resampling": "holdout:0.3"}
    cluster.add_worker(), cluster.add_worker()
    cluster.client.wait_for_workers(3, timeout=60)

    result = terazi.compare(
        mixed(300), models={"nb": "nb", "slow": Endless()}, time_limit=1e-3, **options
    )
    assert result.to_dict()["verdict"]["recommended"] == "nb"
    wait_until(lambda: not any(cluster.client.run(dask_processes.busy_threads).values()))

    result = terazi.compare(mixed(300), models={"nb": "nb", "bad": Deadly()}, **options)
    (failure,) = [each.message for each in result.warnings if each.code == "model-failed"]
    assert "bad failed" in failure
    assert "killed every worker" in failure
    assert result.to_dict()["verdict"]["recommended"] == "nb"

    monkeypatch.setattr("terazi.evaluation.dask_pool.GRACE_SECONDS", 3)
    with pytest.raises(terazi.InputError, match="lost all its workers"):
        terazi.compare(mixed(300), models={"bad": Deadly()}, **options)


def test_an_unreachable_scheduler_is_named(cli, write, monkeypatch):
    monkeypatch.setattr(cluster_module, "TIMEOUT_SECONDS", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        data = write("t.csv", mixed().write_csv())
        assert "No Dask scheduler answers" in cli.error("compare", data, "--scheduler", address)

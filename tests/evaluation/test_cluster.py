"""A real scheduler and two worker processes, on loopback."""

import socket
import subprocess
import sys
import time

import pytest

import terazi
from terazi.evaluation import cluster as cluster_module
from tests.helpers import mixed

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.filterwarnings("ignore")


@pytest.fixture
def cluster(tmp_path):
    """A client, and the workers' processes."""
    common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    common += ["--scheduler-file", tmp_path / "scheduler.json"]
    worker = ["worker", "--no-nanny", "--nthreads", "1"]
    processes = [
        subprocess.Popen([sys.executable, "-m", "dask", *role, *common], stderr=subprocess.DEVNULL)
        for role in (["scheduler", "--port", "0"], worker, worker)
    ]
    try:
        deadline = time.monotonic() + 60
        while not (tmp_path / "scheduler.json").exists():
            assert time.monotonic() < deadline
            time.sleep(0.1)
        with distributed.Client(
            scheduler_file=str(tmp_path / "scheduler.json"), set_as_default=False
        ) as client:
            client.wait_for_workers(2, timeout=60)
            yield client, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_the_json_is_the_local_run_s_even_if_a_worker_is_killed(cluster, cli, write, monkeypatch):
    client, workers = cluster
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
            workers[0].kill()

    models = ["c45", "mlp", "forest", "boost", "additive", "ensemble"]
    options = {"models": models, "resampling": "cv:10x2"}
    remote = terazi.compare(data, scheduler=client, progress=kill_one, **options)
    assert killed == [True]
    assert remote.to_dict() == terazi.compare(data, **options).to_dict()

    monkeypatch.setattr(cluster_module, "__version__", "99")
    assert "Install terazi 99 there" in cli.error("compare", data, "--scheduler", address)


def test_an_unreachable_scheduler_is_named(cli, write, monkeypatch):
    monkeypatch.setattr(cluster_module, "PATIENCE_SECONDS", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        data = write("t.csv", mixed().write_csv())
        assert "No Dask scheduler answers" in cli.error("compare", data, "--scheduler", address)

"""Who may use the server, what it takes, and what it leaves behind."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from terazi.web import uploads
from tests.web.visiting import upload, visit

TABLE = "SIZE,KIND\n1.5,A\n2.5,B\n1.5,A\n"
SCRIPT = "<img src=x onerror=alert(1)>"


def test_it_listens_on_loopback_only(bench):
    assert bench.server.socket.getsockname()[0] == "127.0.0.1"


def test_a_request_needs_the_token_and_our_own_host_and_origin(bench):
    own = urlsplit(bench.address)
    root = f"http://{own.netloc}"
    refused = [
        visit(f"{root}/"),
        visit(f"{root}/static/workbench.css"),
        visit(f"{root}/examples/loans", b""),
        visit(bench.address[:-2] + "/"),
        visit(f"{root}/%C5%9F/"),
        visit(bench.address, headers={"Host": f"example.test:{own.port}"}),
        visit(bench.address, headers={"Host": "127.0.0.1:1"}),
        visit(bench.address + "examples/loans", b"", {"Origin": "http://example.test"}),
        visit(bench.address + "examples/loans", b"", {"Origin": "http://127.0.0.1:1"}),
        visit(bench.address + "examples/loans", b"", {"Origin": "null"}),
    ]

    assert {each.status for each in refused} == {403}
    assert not any(own.path.strip("/") in each.markup for each in refused)
    assert not bench.workspace.files.newest_first()
    assert visit(bench.address, headers={"Origin": root}).status == 200
    assert visit(bench.address, headers={"Host": f"localhost:{own.port}"}).status == 200


def test_too_large_a_request_is_refused_before_its_body_is_sent(bench):
    own = urlsplit(bench.address)
    with closing(HTTPConnection(own.netloc, timeout=30)) as connection:
        connection.request("POST", own.path + "tables", headers={"Content-Length": str(2**30)})
        response = connection.getresponse()

        assert response.status == 413
        assert "limit of 500 MB" in response.read().decode()


def test_a_file_over_the_limit_is_refused_by_the_page_and_by_the_server(page, bench, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_MEGABYTES", 1)
    content = b"x" * (2**20 + 1)
    page.reload()

    page.set_input_files("#file", {"name": "big.csv", "mimeType": "text/csv", "buffer": content})
    sent = upload(bench, content)

    assert "limit of 1 MB" in page.locator(".drop .status").first.inner_text()
    assert page.url == bench.address
    assert (sent.status, "limit of 1 MB" in sent.text) == (413, True)
    assert not list(bench.workspace.folder.iterdir())


def test_a_file_stays_in_the_workspace_whatever_its_name(bench):
    names = ["../../up.csv", "/root.csv", "C:\\\\up.csv", "..", "-", "ş" * 300 + ".csv", "a\tb.csv"]

    opened = [upload(bench, TABLE, name) for name in names]

    assert all(each.is_ready for each in opened)
    assert not any(bench.workspace.folder.name in each.markup for each in opened)
    kept = [path for _, path in bench.workspace.files.newest_first()]
    assert [path.resolve().parents[1] for path in kept] == [bench.workspace.folder.resolve()] * 7


def test_an_address_cannot_name_a_file_or_a_codec(bench, write):
    opened, other = upload(bench, TABLE), write("other.csv", "SECRET,KIND\n1,A\n2,B\n")

    assert "SECRET" not in visit(f"{opened.address}?data={other}").text
    assert visit(f"{opened.address}?encoding=idna").status == 400
    assert visit(bench.address + "tables/2/file").status == 404


def test_names_and_cells_stay_text(page):
    odd = "\"'></option>{{7*7}}\nA=B&C"
    quoted = odd.replace('"', '""')
    rows = "".join(f"{SCRIPT}{n % 2},{n % 3},{SCRIPT}{n % 4}\n" for n in range(12))
    content = f'{SCRIPT},"{quoted}",KIND\n{rows}'.encode()

    page.set_input_files(
        "#file", {"name": "{{7}}&'.csv", "mimeType": "text/csv", "buffer": content}
    )
    page.get_by_label("What should be predicted?").select_option(odd)
    page.wait_for_url(lambda address: "target=" in address)
    page.get_by_label(SCRIPT, exact=True).select_option("ordinal")
    page.get_by_role("button", name=f"Move {SCRIPT}1 up").wait_for()

    assert page.locator("h1").inner_text() == "{{7}}&'.csv"
    assert page.input_value("#target") == odd
    assert page.locator(".first-rows td").nth(1).inner_text() == f"{SCRIPT}0"
    assert page.locator("main img").count() == 0


@pytest.mark.parametrize(
    "ending", ["csv", "csv.gz", "xlsx", "parquet", "arff", "sav", "dta", "xls"]
)
def test_a_broken_file_gets_a_message_without_a_path(bench, ending):
    for content in (b"", b"PK\x03\x04\x00\xff\x81" * 9):
        opened = upload(bench, content, f"T.{ending}")

        assert opened.status == 200
        assert "This table cannot be read" in opened.text
        assert "Choose another file" in opened.text
        assert bench.workspace.folder.name not in opened.markup


def test_a_wrong_file_or_port_is_one_error(cli, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        mistakes = {
            "There is no file": [tmp_path / "none.csv"],
            "Cannot read": [tmp_path],
            "There is no port 70000": ["--port", "70000"],
            "is in use": ["--port", taken.getsockname()[1]],
        }
        for expected, arguments in mistakes.items():
            assert expected in cli.error("web", "--no-browser", *arguments)


@pytest.mark.skipif(sys.platform == "win32", reason="no such signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_command_and_removes_the_uploads(number, write, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    with subprocess.Popen(
        [sys.executable, "-m", "terazi", "web", write("T.csv", TABLE), "--no-browser"],
        env=os.environ | {"TMPDIR": str(scratch)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            address = process.stdout.readline().strip()
            assert "Ctrl-C" in process.stderr.readline()
            if number == signal.SIGINT:  # the other comes while the library is being imported
                assert "3 rows and 2 columns." in visit(address).text
            assert [path.name for path in scratch.rglob("*.csv")] == ["T.csv"]
        finally:
            process.send_signal(number)
        _, said = process.communicate(timeout=60)

    assert process.returncode == 128 + number
    assert said == "Stopped.\n"
    assert not list(scratch.iterdir())
    assert (tmp_path / "T.csv").read_text() == TABLE

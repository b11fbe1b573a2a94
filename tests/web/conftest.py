"""A real server, and a real browser on its first page."""

import threading
from contextlib import suppress

import pytest

from terazi.web.server import workbench


@pytest.fixture
def bench():
    with workbench(port=0) as opened:
        serving = threading.Thread(target=opened.server.run, daemon=True)
        serving.start()
        yield opened
        # The server's own thread must close its sockets, or it would trip over them.
        with suppress(OSError):  # woken by a last response, it may close the trigger first
            opened.server.trigger.pull_trigger(
                lambda: opened.server.asyncore.close_all(opened.server._map)
            )
        serving.join()
        opened.server.task_dispatcher.shutdown()


@pytest.fixture
def page(browser, bench):
    """Fails the test on a script's error, a dialog, a blocked resource or a request that leaves."""
    context, faults = browser.new_context(), []
    opened = context.new_page()
    opened.on("pageerror", faults.append)
    opened.on("dialog", faults.append)
    opened.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
    opened.on("request", lambda sent: sent.url.startswith(bench.address) or faults.append(sent.url))
    opened.goto(bench.address)
    yield opened
    context.close()
    assert not faults

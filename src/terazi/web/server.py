"""Serving the workbench on the loopback address."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from waitress.server import BaseWSGIServer, create_server

from terazi.io.drafts import scratch_folder
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.web.app import create_app
from terazi.web.safety import LOOPBACK, Gate
from terazi.web.workspace import Workspace

THREADS = 8


@dataclass(frozen=True)
class Workbench:
    """It already listens at `address`, and answers once its `server` is run."""

    address: str
    server: BaseWSGIServer
    workspace: Workspace


@contextmanager
def workbench(port: int) -> Iterator[Workbench]:
    """Port 0 takes a free one. Leaving the block removes the uploads."""
    with scratch_folder() as folder:
        space, token = Workspace(folder), secrets.token_urlsafe(24)
        app = create_app(space)
        try:
            server = create_server(
                Gate(app, token),
                host=LOOPBACK,
                port=port,
                threads=THREADS,
                max_request_body_size=app.config["MAX_CONTENT_LENGTH"],
            )
        except OSError:
            message = gettext("Port {port!s} is in use or not allowed. Give another with --port.")
            raise InputError(message.format(port=port)) from None
        assert isinstance(server, BaseWSGIServer)
        try:
            yield Workbench(f"http://{LOOPBACK}:{server.effective_port}/{token}/", server, space)
        finally:
            server.close()

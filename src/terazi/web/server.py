"""Serving the workbench on the loopback address."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ErrorTask
from waitress.utilities import RequestEntityTooLarge

from terazi.io.drafts import scratch_folder
from terazi.messages.errors import InputError
from terazi.messages.language import catalogue_of, translating
from terazi.messages.translation import gettext
from terazi.web import uploads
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
    """Port 0 takes a free one. Leaving the block ends all work and removes the uploads."""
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
        port = int(server.getsockname()[1])
        server.channel_class = _channel_class(space)
        # It warns whenever a request waits for a thread, which is nothing for a user to act on.
        logging.getLogger("waitress").setLevel(logging.ERROR)
        try:
            yield Workbench(f"http://{LOOPBACK}:{port}/{token}/", server, space)
        finally:
            server.close()
            space.tasks.close()


def _channel_class(space: Workspace) -> type[HTTPChannel]:
    """Waitress refuses too large a request from its headers alone. This puts that in our words."""

    class TooLarge(RequestEntityTooLarge):
        def to_response(self, ident: str | None = None) -> Any:
            status, headers, _ = super().to_response(ident)
            with translating(catalogue_of(space.language)):
                return status, headers, uploads.too_large().encode()

    class Refusal(ErrorTask):
        request: Any  # the stubs take it for the error itself

        def execute(self) -> None:
            if isinstance(self.request.error, RequestEntityTooLarge):
                self.request.error = TooLarge("")
            super().execute()

    class Channel(HTTPChannel):
        error_task_class = Refusal

    return Channel

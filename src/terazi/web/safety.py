"""Who may use the server: only a page on this machine that has the start-up address."""

import secrets
from collections.abc import Iterable
from http import HTTPStatus
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from wsgiref.util import shift_path_info

from terazi.messages.translation import gettext

LOOPBACK = "127.0.0.1"
HEADERS = {
    # Charts carry their own styles. No script but our own files may run.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline';"
        " img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none';"
        " frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",  # with none at all, a form's Origin would be "null"
    "X-Content-Type-Options": "nosniff",
}


class Gate:
    """The token is the first part of every path. A cookie would also go to other local ports."""

    def __init__(self, application: WSGIApplication, token: str) -> None:
        self._application, self._token = application, token

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        given = shift_path_info(environ) or ""
        if _is_local(environ) and secrets.compare_digest(given.encode(), self._token.encode()):
            return self._application(environ, start_response)
        refusal = HTTPStatus.FORBIDDEN
        start_response(
            f"{refusal.value} {refusal.phrase}",
            [("Content-Type", "text/plain; charset=utf-8"), *HEADERS.items()],  # not a message
        )
        return [gettext("Open the address that terazi web printed when it started.").encode()]


def _is_local(environ: WSGIEnvironment) -> bool:
    """Another site's name may lead to this machine, and another site's form may post to it."""
    host, port = environ.get("HTTP_HOST"), environ["SERVER_PORT"]
    own_origin = f"http://{host}"
    is_own_host = host in (f"{LOOPBACK}:{port}", f"localhost:{port}")
    return is_own_host and environ.get("HTTP_ORIGIN", own_origin) == own_origin

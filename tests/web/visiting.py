"""Using the workbench over plain HTTP, as a browser without scripts would."""

import html
import re
from dataclasses import dataclass
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener


@dataclass
class Visit:
    status: int
    address: str
    markup: str

    @property
    def text(self):
        return " ".join(html.unescape(re.sub("<[^>]+>", " ", self.markup)).split())

    def change(self, **fields):
        return visit(self.address, urlencode(fields, doseq=True).encode())

    def press(self, label):
        """The button of an answer."""
        for form in re.findall(r"<form.*?</form>", self.markup, re.DOTALL):
            if f"<button>{label}" in html.unescape(form):
                fields = re.findall(r'name="(\w+)" value="([^"]*)"', form)
                pairs = [(name, html.unescape(value)) for name, value in fields]
                return visit(self.address, urlencode(pairs).encode())
        raise AssertionError(f"no button {label!r} in: {self.text}")

    @property
    def command(self):
        return html.unescape(re.search("<pre>(terazi .*?)</pre>", self.markup)[1])

    @property
    def is_ready(self):
        return 'id="next"' in self.markup


def visit(address, body=None, headers=()):
    try:
        response = build_opener(ProxyHandler({})).open(Request(address, body, dict(headers)))
    except HTTPError as refusal:
        response = refusal
    with response:
        return Visit(response.status, response.url, response.read().decode())


def visit_when_done(address, body=None):
    """Asks again for as long as the page says that it is working."""
    answer = visit(address, body)
    while answer.status == 202:
        answer = visit(answer.address)
    return answer


def upload(bench, content, name="T.csv"):
    content = content.encode() if isinstance(content, str) else content
    head = f'--EDGE\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
    body = head.encode() + content + b"\r\n--EDGE--\r\n"
    return visit(
        bench.address + "tables", body, {"Content-Type": "multipart/form-data; boundary=EDGE"}
    )

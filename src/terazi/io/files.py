"""Opening users' files, with their faults turned into messages, and writing files atomically."""

import codecs
import gzip
import io
import os
import re
import secrets
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, BinaryIO

from terazi.io import limits
from terazi.messages.errors import InputError
from terazi.messages.names import suggestion
from terazi.messages.translation import gettext
from terazi.messages.wording import quote, sentences

PathLike = str | os.PathLike[str]
STANDARD_INPUT = "-"
_UTF_8 = re.compile(r"utf[-_]?8([-_]sig)?", re.IGNORECASE)


def display_name(path: PathLike) -> str:
    return gettext("standard input") if path == STANDARD_INPUT else Path(path).name


def extension(path: PathLike) -> str:
    """The ending that tells a file's format: "csv" for "Loans.CSV.gz"."""
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix.removeprefix(".")


@contextmanager
def open_bytes(path: PathLike) -> Iterator[BinaryIO]:
    if path == STANDARD_INPUT:
        yield sys.stdin.buffer
        return
    file = Path(path)
    try:
        stream = file.open("rb")
    except FileNotFoundError:
        siblings = [other.name for other in file.parent.glob("*")]
        absent = gettext("There is no file {path!r}.").format(path=str(file))
        raise InputError(sentences(absent, suggestion(file.name, siblings))) from None
    except OSError as error:
        message = gettext("Cannot read {path!r}: {reason}.")
        raise InputError(message.format(path=str(file), reason=error.strerror)) from None
    with stream:
        yield stream


@contextmanager
def open_text(
    path: PathLike, encoding: str | None = None, training_encoding: str | None = None
) -> Iterator[IO[str]]:
    """The file's text, unpacked if its name ends in .gz, with every line end read as \\n.

    The `training_encoding` is never applied. It is only named if the file cannot be decoded.
    """
    name = display_name(path)
    with open_bytes(path) as stream:
        unpacked = _Unpacking(stream, name) if name.lower().endswith(".gz") else stream
        try:
            text = io.TextIOWrapper(unpacked, encoding=encoding or "utf-8-sig")
        except LookupError:
            message = gettext("There is no text encoding {name}.")
            raise InputError(message.format(name=quote(str(encoding)))) from None
        try:
            yield text
        except UnicodeError:
            raise _undecodable(name, encoding, training_encoding) from None
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            message = gettext("{source} cannot be unpacked: {reason}.")
            raise InputError(message.format(source=name, reason=error)) from None


def _undecodable(source: str, encoding: str | None, training_encoding: str | None) -> InputError:
    if encoding is None and training_encoding and not _UTF_8.fullmatch(training_encoding):
        message = gettext(
            "{source} is not UTF-8 text. If it is saved as the model's training file was,"
            " give --encoding {encoding}."
        )
        return InputError(message.format(source=source, encoding=training_encoding))
    if encoding and codecs.lookup(encoding).name == "utf-16":
        message = gettext(
            "{source} is not UTF-16 text with a byte-order mark. If it is UTF-16 without one,"
            " give --encoding utf-16-le."
        )
        return InputError(message.format(source=source))
    message = gettext(
        "{source} is not {encoding} text. Save it as UTF-8, or name its encoding:"
        " --encoding cp1254 (Turkish Windows), cp1252 (Western Windows) or utf-16."
    )
    return InputError(message.format(source=source, encoding=encoding or "UTF-8"))


class _Unpacking(gzip.GzipFile):
    """Stops at the limit on unpacked size."""

    def __init__(self, stream: BinaryIO, name: str) -> None:
        super().__init__(fileobj=stream)
        self._stream, self._name = stream, name

    def read(self, size: int | None = -1) -> bytes:
        if size is None or size < 0:
            return b"".join(iter(lambda: self.read(2**20), b""))
        return self._checked(super().read(size))

    def read1(self, size: int = -1) -> bytes:
        return self._checked(super().read1(size))

    def _checked(self, content: bytes) -> bytes:
        limits.check_unpacked(self.tell(), self._stream.tell(), self._name)
        return content


def lines_of(text: IO[str], source: str) -> Iterator[str]:
    """Without a byte-order mark, which codecs such as utf-16-le leave in."""
    line = text.readline(limits.LINE_CHARACTERS + 1).removeprefix("\ufeff")
    while line:
        limits.check_line(len(line), source)
        yield line
        line = text.readline(limits.LINE_CHARACTERS + 1)


def check_outputs(
    outputs: Sequence[PathLike | None], inputs: Sequence[PathLike | None] = ()
) -> None:
    """Refuse, before long work, a place that cannot take its result or that is in use."""
    taken = {Path(path).resolve() for path in inputs if path}
    for file in (Path(path) for path in outputs if path):
        if file.is_dir():
            raise InputError(
                gettext("Cannot write {path!r}: it is a folder.").format(path=str(file))
            )
        if not file.parent.is_dir():
            message = gettext("Cannot write {path!r}: there is no folder {folder!r}.")
            raise InputError(message.format(path=str(file), folder=str(file.parent)))
        if file.resolve() in taken:
            message = gettext("Writing {path!r} would replace a file that this run uses.")
            raise InputError(message.format(path=str(file)))
        taken.add(file.resolve())


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """A stream whose bytes become the file at `path` only once all of them are written."""
    check_outputs([path])
    file = Path(path).resolve()
    draft = file.with_name(f".{secrets.token_hex(6)}.part")
    try:
        if file.exists() and not file.is_file():  # a pipe or a device must not be replaced
            with file.open("wb") as stream:
                yield stream
            return
        with draft.open("xb") as stream:
            yield stream
        draft.replace(file)
    except OSError as error:
        message = gettext("Cannot write {path!r}: {reason}.")
        raise InputError(message.format(path=str(path), reason=error.strerror)) from None
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: PathLike, text: str) -> None:
    with replacing(path) as stream:
        stream.write(text.encode())

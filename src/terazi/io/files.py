"""Opening users' files, with their faults turned into messages, and writing files atomically."""

import codecs
import gzip
import io
import os
import re
import stat
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, BinaryIO

from terazi.io import limits
from terazi.io.drafts import draft
from terazi.messages.doubts import Doubt, with_doubt
from terazi.messages.errors import InputError
from terazi.messages.names import suggestion
from terazi.messages.system_errors import system_reason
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
        raise InputError(message.format(path=str(file), reason=system_reason(error))) from None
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
            error = _undecodable(name, encoding, training_encoding)
            raise with_doubt(error, Doubt("encoding")) from None
        except (gzip.BadGzipFile, EOFError, zlib.error) as fault:
            message = gettext("{source} cannot be unpacked: {reason}.")
            raise InputError(message.format(source=name, reason=fault)) from None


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
    taken = {_destination(path) for path in inputs if path}
    for path in filter(None, outputs):
        with _writing(path):
            if _is_stream(path):
                continue
            file = _destination(path)
            _check_place(path, file)
            with draft(file.parent, Path.touch):  # only trying shows what a file system allows
                pass
        if file in taken:
            message = gettext("Writing {path!r} would replace a file that this run uses.")
            raise InputError(message.format(path=str(path)))
        taken.add(file)


def _destination(path: PathLike) -> Path:
    """Where any links lead. Unlike `Path.resolve`, it leaves a loop for the system to refuse."""
    return Path(os.path.realpath(path))


def _is_stream(path: PathLike) -> bool:
    """A pipe or a device is written to, and must not be replaced."""
    file = Path(path)
    return file.exists() and not (file.is_file() or file.is_dir())


def _check_place(path: PathLike, file: Path) -> None:
    if file.is_dir() or os.fspath(path).endswith(os.sep):
        raise InputError(gettext("Cannot write {path!r}: it is a folder.").format(path=str(path)))
    if not file.parent.is_dir():
        folder = file.parent if Path(path).is_symlink() else Path(path).parent
        message = gettext("Cannot write {path!r}: there is no folder {folder!r}.")
        raise InputError(message.format(path=str(path), folder=str(folder)))
    with suppress(FileNotFoundError):  # a file that is read-only, or that Excel holds, fails here
        os.close(os.open(file, os.O_WRONLY))


@contextmanager
def _writing(path: PathLike) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = gettext("Cannot write {path!r}: {reason}.")
        raise InputError(message.format(path=str(path), reason=system_reason(error))) from None


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """A stream whose bytes become the file at `path` only once all of them are written."""
    with _writing(path):
        if _is_stream(path):
            with Path(path).open("wb") as stream:
                yield stream
            return
        file = _destination(path)
        _check_place(path, file)
        with draft(file.parent, lambda new: _opened_like(file, new)) as (unfinished, opened):
            with opened:
                yield opened
                opened.flush()
                os.fsync(opened.fileno())  # some disks say only now that they are full
            unfinished.replace(file)


def _opened_like(old: Path, new: Path) -> BinaryIO:
    """A new file that has the permissions and owner of any old one, before it has any content."""
    if not old.exists():
        return new.open("xb")
    status = old.stat()
    new.touch(0o600, exist_ok=False)
    stream = new.open("r+b")
    if hasattr(os, "chown"):
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):  # not everyone may give a file away
                os.chown(new, owner, group)
    with suppress(OSError):  # some file systems have no permissions
        new.chmod(stat.S_IMODE(status.st_mode))
    return stream


def write_text(path: PathLike, text: str) -> None:
    with replacing(path) as stream:
        stream.write(text.encode())

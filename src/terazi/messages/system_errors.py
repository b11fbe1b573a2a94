"""The operating system's reasons for a failed read or write, in the language in force."""

from terazi.messages.errors import first_line
from terazi.messages.translation import N_, gettext

USUAL_REASONS = (
    N_("Bad file descriptor"),
    N_("Device or resource busy"),
    N_("Disk quota exceeded"),
    N_("File name too long"),
    N_("File too large"),
    N_("Input/output error"),
    N_("Invalid argument"),
    N_("Is a directory"),
    N_("No space left on device"),
    N_("No such file or directory"),
    N_("Not a directory"),
    N_("Operation not permitted"),
    N_("Permission denied"),
    N_("Read-only file system"),
    N_("Too many levels of symbolic links"),
    N_("Too many open files"),
)
"""As the C library words them. Any other is shown as the system gave it."""


def system_reason(error: OSError) -> str:
    return gettext(error.strerror) if error.strerror else first_line(error)

import threading
import webbrowser
from dataclasses import KW_ONLY, dataclass

from terazi.cli.commands import command
from terazi.cli.console import complain
from terazi.io.files import STANDARD_INPUT, display_name, open_bytes
from terazi.messages.errors import InputError, whole
from terazi.messages.translation import N_, gettext
from terazi.options.declaration import Options, option

HIGHEST_PORT = 65535


def _port(name: str, value: int) -> int:
    if whole(name, value, 0) > HIGHEST_PORT:
        message = gettext("There is no port {port!s}. The highest is {highest!s}.")
        raise InputError(message.format(port=value, highest=HIGHEST_PORT))
    return value


@dataclass(frozen=True)
class WebCommand(Options):
    data: str | None = option(
        None,
        N_("A table or a saved model to start with."),
        argument=True,
        leading_hyphen=True,
        file="read",
    )
    _: KW_ONLY
    port: int = option(0, N_("The port to listen on. By default a free one."), check=_port)
    no_browser: bool = option(False, N_("Print the address, but open no browser."))


@command
def web(options: WebCommand) -> None:
    from terazi.web import preloading, uploads
    from terazi.web.server import workbench

    with workbench(options.port) as bench:
        address = bench.address
        if options.data is not None:
            name = "table.csv" if options.data == STANDARD_INPUT else display_name(options.data)
            with open_bytes(options.data) as content:
                address += f"files/{uploads.keep(content, name, bench.workspace)}"
        print(address, flush=True)
        complain(gettext("The workbench is at that address. Press Ctrl-C to close it."))
        preloading.start(bench.workspace.tasks)
        if not options.no_browser:  # a browser in the terminal would wait for the page
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        bench.server.run()

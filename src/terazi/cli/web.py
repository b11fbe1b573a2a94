import threading
import webbrowser
from dataclasses import KW_ONLY, dataclass

from terazi.cli.commands import command
from terazi.cli.console import complain
from terazi.messages.translation import N_, gettext
from terazi.options import checks
from terazi.options.declaration import Options, option


@dataclass(frozen=True)
class WebCommand(Options):
    data: str | None = option(None, N_("A table to start with."), argument=True, file="read")
    _: KW_ONLY
    port: int = option(
        0, N_("The port to listen on. By default a free one."), check=checks.whole_number(0)
    )
    no_browser: bool = option(False, N_("Print the address, but open no browser."))


@command
def web(options: WebCommand) -> None:
    from terazi.web.server import workbench

    with workbench(options.port) as bench:
        print(bench.address, flush=True)
        complain(gettext("The workbench is at that address. Press Ctrl-C to close it."))
        if not options.no_browser:  # a browser in the terminal would wait for the page
            threading.Thread(target=webbrowser.open, args=[bench.address], daemon=True).start()
        bench.server.run()

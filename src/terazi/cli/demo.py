from dataclasses import dataclass

from terazi.cli.commands import JsonOption, command
from terazi.cli.console import complain, progress_bar, show_and_save
from terazi.messages.translation import N_, gettext
from terazi.options.declaration import option


@dataclass(frozen=True, kw_only=True)
class DemoCommand(JsonOption):
    report: str = option(
        "terazi-demo.html",
        N_("The HTML report to write. By default terazi-demo.html."),
        file="written",
    )


@command
def demo(options: DemoCommand) -> None:
    from terazi.api.demo import run_demo

    with progress_bar() as progress:
        result = run_demo(progress)
    show_and_save(result, options.as_json, (options.report, result.save_report))
    complain(gettext("The report is {file}. Open it in a browser.").format(file=options.report))

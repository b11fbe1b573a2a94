from dataclasses import dataclass

from terazi.cli.commands import command
from terazi.cli.console import complain, show_and_save
from terazi.cli.precompiling import precompile
from terazi.cli.shared_options import JsonOption
from terazi.cli.watched_comparison import watched_comparison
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
def demo(options: DemoCommand) -> int:
    precompile()  # the demo is most people's first command

    from terazi.api.demo import demo_options

    result, code = watched_comparison(demo_options())
    result._command = "terazi demo"  # not a message
    show_and_save(result, options.as_json, (options.report, result.save_report))
    complain(gettext("The report is {file}. Open it in a browser.").format(file=options.report))
    return code

from dataclasses import dataclass

import terazi
from terazi.cli.commands import JsonOption, command
from terazi.cli.console import show
from terazi.messages.translation import N_
from terazi.options.jobs import DescribeOptions


@dataclass(frozen=True)
class DescribeCommand(JsonOption, DescribeOptions):
    pass


@command(N_("Say how each column was read, and how much it says about the class."))
def describe(options: DescribeCommand) -> None:
    show(terazi.describe(**options.keywords(DescribeOptions)), options.as_json)

from dataclasses import dataclass

import terazi
from terazi.cli.commands import JsonOption, command
from terazi.cli.console import show
from terazi.options.jobs import DescribeOptions


@dataclass(frozen=True)
class DescribeCommand(JsonOption, DescribeOptions):
    pass


@command
def describe(options: DescribeCommand) -> None:
    show(terazi.describe(**options.keywords(DescribeOptions)), options.as_json)

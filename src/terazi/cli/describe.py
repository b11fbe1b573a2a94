from dataclasses import dataclass

import terazi
from terazi.cli.commands import command
from terazi.cli.console import show
from terazi.cli.shared_options import JsonOption
from terazi.options.jobs import DescribeOptions


@dataclass(frozen=True)
class DescribeCommand(JsonOption, DescribeOptions):
    pass


@command
def describe(options: DescribeCommand) -> None:
    show(terazi.describe(**options.keywords(DescribeOptions)), options.as_json)

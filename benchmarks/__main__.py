"""python -m benchmarks [NAME...] prints the timing table of docs/performance.md."""

import sys
from importlib import import_module

from benchmarks.harness import LINES

NAMES = [
    "main_job",
    "commands",
    "trees",
    "boosting",
    "neighbours_and_neurons",
    "networks",
    "evaluation",
    "reading",
    "report",
    "reasons",
    "changes",
    "workbench",
]

for name in sys.argv[1:] or NAMES:
    import_module(f"benchmarks.{name}").run()
for line in [["job", "terazi", "peer", "its time", "ratio", "check"], ["---"] * 6, *LINES]:
    print(f"| {' | '.join(line)} |")

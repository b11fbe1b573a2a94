"""`explain --change` on adult, with the ensemble."""

import json

from benchmarks.harness import TERAZI, path_of, process, record, scratch

FIXED = ["age", "sex", "race", "native-country", "capital-gain", "capital-loss"]


def run():
    table, model = path_of("adult.csv.gz"), scratch("ensemble")
    process(*TERAZI, "train", table, "--model", "ensemble", "--save", model, repeats=1)
    fixed = [word for name in FIXED for word in ("--fixed", name)]
    explain = [*TERAZI, "explain", model, table, "--change", "--json", *fixed]
    runs = [process(*explain, "--row", row, repeats=2) for row in range(1, 6)]
    changes = [json.loads(each.result)["change"] for each in runs]
    columns = ", ".join(str(len(each["values"])) if each else "none" for each in changes)
    job = "`explain --change`, the ensemble on adult, the slowest of 5 rows"
    record(job, max(runs, key=lambda each: each.seconds), check=f"columns changed: {columns}")


if __name__ == "__main__":
    run()

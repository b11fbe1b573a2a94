"""What the report adds to the default comparison on adult."""

import terazi
from benchmarks.harness import call, path_of, record, scratch


def run():
    compared = call(lambda: terazi.compare(path_of("adult.csv.gz")), repeats=1)
    record("`terazi.compare` on adult, inside Python", compared)
    written = call(lambda: compared.result.save_report(scratch("adult.html")), repeats=1)
    record("Its report", written, check=f"{scratch('adult.html').stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    run()

from terazi.cli.console import progress_bar, show
from terazi.cli.options import Json


def demo(*, as_json: Json = False) -> None:
    """Compare models on a real table of breast tumours, where a missed cancer costs most."""
    from terazi.api.demo import run_demo

    with progress_bar() as progress:
        result = run_demo(progress)
    show(result, as_json)

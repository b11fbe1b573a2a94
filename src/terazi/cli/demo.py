from terazi.cli.console import complain, progress_bar, show
from terazi.cli.options import Json
from terazi.io.files import check_outputs


def demo(*, report: str = "terazi-demo.html", as_json: Json = False) -> None:
    """Compare models on a real table of breast tumours, where a missed cancer costs most.

    Parameters
    ----------
    report
        The HTML report to write. By default terazi-demo.html.
    """
    from terazi.api.demo import run_demo

    check_outputs([report])
    with progress_bar() as progress:
        result = run_demo(progress)
    show(result, as_json)
    result.save_report(report)
    complain(f"The report is {report}. Open it in a browser.")

import gc
import json
import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from cyclopts import App
from hypothesis import HealthCheck, settings

# The other cores have tests of their own to run. On a small table, handing each of Polars' calls to
# another thread takes longer than the call. Both libraries read these as they are imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("POLARS_MAX_THREADS", "1")
gc.set_threshold(200_000)  # as the command line does

from terazi.cli import run  # noqa: E402
from terazi.cli.precompiling import precompile  # noqa: E402
from tests import chromium, databases  # noqa: E402

# The first example pays for compilation, so no deadline.
settings.register_profile(
    "seeded",
    deadline=None,
    derandomize=True,
    database=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")
os.environ.pop("TERAZI_LANG", None)  # the tests read English


def pytest_sessionstart(session):
    """Before any workers start, which would each compile the same kernels."""
    has_workers = session.config.pluginmanager.has_plugin("dsession")
    if has_workers and "NUMBA_DISABLE_JIT" not in os.environ:
        precompile()


@pytest.fixture(scope="session", autouse=True)
def own_threads():
    """terazi starts as many threads as Polars has, and must be tested on more than one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("polars.thread_pool_size", lambda: 2)
        yield


@pytest.fixture(scope="session", autouse=True)
def flags_assembled_once():
    """The parser takes longer to list a command's flags than most tests take to run the command."""
    assemble, assembled = App.assemble_argument_collection, {}

    def remembered(app, **settings):
        if settings:  # for a help page
            return assemble(app, **settings)
        if app.default_command not in assembled:
            assembled[app.default_command] = assemble(app)
        return assembled[app.default_command].copy(reset_tokens=True)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(App, "assemble_argument_collection", remembered)
        yield


@pytest.fixture(scope="session")
def shared():
    """The folder of real tables and reference answers, which are not part of the project."""
    if "TERAZI_SHARED" not in os.environ:
        pytest.skip("TERAZI_SHARED is not set")
    return Path(os.environ["TERAZI_SHARED"])


@pytest.fixture(scope="session")
def tables(shared):
    return shared / "data" / "tables"


@pytest.fixture(scope="session")
def reference(shared):
    return lambda name: json.loads((shared / "reference" / f"{name}.json").read_text())


@pytest.fixture(scope="session", params=databases.DIALECTS)
def database(request):
    """Each engine in turn. `.ci/with-databases` starts the two that need a server."""
    variable = databases.SERVER_VARIABLES.get(request.param)
    if variable and variable not in os.environ:
        pytest.skip(f"{variable} is not set")
    with databases.connect(request.param) as opened:
        yield opened


@pytest.fixture(scope="module")
def browser():
    """For one module only: while Playwright is open, its event loop holds the main thread."""
    if not (path := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("no Chromium on the PATH")
    with (
        pytest.importorskip("playwright.sync_api").sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=chromium.ARGUMENTS) as opened,
    ):
        yield opened


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    """A stock Firefox, for what browsers do in their own ways: typed numbers, Back and printing."""
    if not (path := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("no Firefox on the PATH")
    pytest.importorskip("marionette_driver")
    from tests.firefox import Firefox

    with closing(Firefox(path, tmp_path_factory.mktemp("firefox"))) as opened:
        yield opened


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def cli(capsys):
    """Runs a command line in this process."""

    class Cli:
        def __call__(self, *arguments, exit_code=0):
            code = run([str(argument) for argument in arguments])
            self.out, self.err = capsys.readouterr()
            assert code == exit_code, self.err
            return self.out

        def json(self, *arguments):
            return json.loads(self(*arguments, "--json"))

        def error(self, *arguments):
            code = run([str(argument) for argument in arguments])
            out, err = capsys.readouterr()
            assert (code, out) == (2, "")
            return err

    return Cli()

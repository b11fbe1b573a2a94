import inspect
from importlib.resources import files

from tests.surface import PINNED, public_objects, surface


def test_all_that_was_published_is_still_there_and_nothing_is_published_by_accident():
    pinned, found = set(PINNED.read_text().splitlines()), surface()
    assert not sorted(pinned - found), "this would break a user's program"
    assert not sorted(found - pinned), "if this is meant for good, run: python -m tests.surface"


def test_every_public_name_has_a_docstring_and_types():
    for path, value in public_objects():
        text = value.__doc__ if inspect.isclass(value) else inspect.getdoc(value)
        assert text, path
        assert not text.startswith(f"{path.rpartition('.')[2]}("), path  # a dataclass's own
    assert files("terazi").joinpath("py.typed").is_file()

"""Writing CSV in which no cell can become a spreadsheet formula."""

import polars as pl

_FORMULA = r"^\s*[=+\-@]"
_HARMLESS = r"^\s*([+-]+|[+-][\d.,]+([eE][+-]?\d+)?%?)\s*$"


def defused(cells: pl.Series) -> pl.Series:
    """With an apostrophe before whatever a spreadsheet would run. Signs and numbers stay."""
    if cells.dtype in (pl.Categorical, pl.Enum):
        cells = cells.cast(pl.String)
    if cells.dtype != pl.String:
        return cells
    risky = cells.str.contains(_FORMULA).fill_null(False)
    if not risky.any():
        return cells
    return ("'" + cells).zip_with(risky & ~cells.str.contains(_HARMLESS).fill_null(True), cells)


def csv_bytes(columns: list[tuple[str, pl.Series]], *, header: bool = True) -> bytes:
    names = defused(pl.Series([name for name, _ in columns]))
    parts = [[pl.Series([name]) for name in names]] if header else []
    parts.append([defused(cells) for _, cells in columns])
    frames = (pl.DataFrame({str(i): cells for i, cells in enumerate(part)}) for part in parts)
    return "".join(frame.write_csv(include_header=False) for frame in frames).encode()

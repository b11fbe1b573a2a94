"""How nearest neighbours scale a case's numbers."""

import numpy as np

from terazi.compute.arrays import Floats
from terazi.data.table import Table
from terazi.learners.neighbors.geometry import Geometry, Scaling
from terazi.learners.neighbors.knn import NeighboursModel
from terazi.messages.abridging import Extent, cut_note
from terazi.messages.document import Block, Lines
from terazi.messages.equations import decimal, equation, operand, short_sum
from terazi.messages.translation import N_, gettext
from terazi.working.cases._file_order import numeric_file_order

MOST_COLUMNS = 10
FORMULAS = {
    "range": N_("Each number is scaled by its column's range: x′ = (x − min) / (max − min)."),
    "standard": N_("Each number is standardised: x′ = (x − mean) / standard deviation."),
    "unit": N_("Each row's numbers are scaled to length 1: x′ = x / |x|, where |x| = √(Σ x²)."),
    "none": N_("The numbers are not scaled, so the column with the widest spread counts most."),
}


def scaling_of(model: NeighboursModel) -> Scaling:
    """A model keeps its scaling's figures and not its name."""
    geometry = model.geometry
    if geometry.unit_length:
        return "unit"
    by_range = Geometry.fit(model.numbers, geometry.level_counts, geometry.distance, "range")
    if np.allclose([by_range.origin, by_range.scale], [geometry.origin, geometry.scale], atol=0):
        return "range"
    return "none" if (geometry.scale == 1).all() and _is_whole(geometry.origin) else "standard"


def _is_whole(values: Floats) -> bool:
    return not (values % 1).any()


def scaled_values(geometry: Geometry, scaling: Scaling, numbers: Floats) -> Floats:
    """[column, row]. Unscaled numbers are held less a constant, which changes no distance."""
    return geometry.scaled(numbers) + (geometry.origin[:, None] if scaling == "none" else 0)


def scaling_blocks(geometry: Geometry, scaling: Scaling, row: Table, extent: Extent) -> list[Block]:
    columns = numeric_file_order(row.schema)
    if not columns:
        return []
    blocks: list[Block] = [gettext(FORMULAS[scaling])]
    if np.isnan(row.numbers).any() or geometry.with_blanks:
        blocks.append(gettext("A blank number stands at its column's mean."))
    if scaling == "none":
        return blocks
    values = np.where(np.isnan(row.numbers[:, 0]), geometry.means, row.numbers[:, 0])
    scaled, length, lines = geometry.scaled(row.numbers)[:, 0], float(np.linalg.norm(values)), []
    if scaling == "unit":
        squares = short_sum([f"{operand(values[each])}²" for each in columns], extent)
        lines += equation("|x|", f"√({squares})", decimal(length))
    shown = extent.first(columns, MOST_COLUMNS)
    for column in shown:
        name, value = row.schema.numeric[column].name, decimal(values[column])
        origin, scale = geometry.origin[column], geometry.scale[column]
        if not scale or (scaling == "unit" and not length):
            put_in = ""
        elif scaling == "unit":
            put_in = f"{value} / {decimal(length)}"
        elif scaling == "range":
            extremes = f"{decimal(origin + 1 / scale)} − {operand(origin)}"
            put_in = f"({value} − {operand(origin)}) / ({extremes})"
        else:
            put_in = f"({value} − {operand(origin)}) / {decimal(1 / scale)}"
        lines += equation(f"{name}′", put_in, decimal(scaled[column]))
    note = gettext("These are {shown:,} of the {total:,} numbers.")
    return [*blocks, Lines(lines), *cut_note(note, len(shown), len(columns))]

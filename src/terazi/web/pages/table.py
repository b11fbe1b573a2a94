"""The table: how it was read, and the choices that change that."""

from flask import Blueprint

from terazi.web.workspace import workspace

blueprint = Blueprint("table", __name__)


@blueprint.get("/tables/<int:key>")
def table(key: int) -> str:
    return str(workspace().files[key].name)

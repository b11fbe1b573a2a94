"""The first page: drop a table, take an example, or go back to earlier work."""

from flask import Blueprint, render_template

blueprint = Blueprint("start", __name__)


@blueprint.get("/")
def start() -> str:
    return render_template("start.html")

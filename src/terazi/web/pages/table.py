from flask import Blueprint

blueprint = Blueprint("table", __name__)

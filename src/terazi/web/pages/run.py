from flask import Blueprint

blueprint = Blueprint("run", __name__)

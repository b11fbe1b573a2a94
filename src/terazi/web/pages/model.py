from flask import Blueprint

blueprint = Blueprint("model", __name__)

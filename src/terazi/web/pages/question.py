from flask import Blueprint

blueprint = Blueprint("question", __name__)

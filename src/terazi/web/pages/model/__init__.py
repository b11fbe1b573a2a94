"""A model's pages. Each module adds its own to the one blueprint."""

from terazi.web.pages.model import case, check, decisions, explanation, export, opening
from terazi.web.pages.model.frame import blueprint

__all__ = ["blueprint", "case", "check", "decisions", "explanation", "export", "opening"]

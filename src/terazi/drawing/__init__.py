"""Diagrams of trees and networks, as DOT text and as pictures, and additive terms as data."""

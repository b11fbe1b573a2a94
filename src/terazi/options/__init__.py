"""Each option, declared once. Commands, Python keywords and reports derive from these."""

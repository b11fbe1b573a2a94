"""Tables: reading them, typing their columns and splitting their rows."""

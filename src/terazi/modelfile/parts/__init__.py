"""The records that are no model or step: the sections of the document, and shared pieces."""

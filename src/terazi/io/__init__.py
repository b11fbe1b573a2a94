"""Reading and writing users' files safely, within stated limits."""

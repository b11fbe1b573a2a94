"""The functions and classes that `terazi` publishes, which join the layers below."""

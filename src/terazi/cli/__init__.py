"""The command line. Each command parses, calls the library and prints.

A command's module is imported only when it is asked for, and imports the library inside its body,
so that start-up and `--help` stay quick.
"""


def run(arguments: "list[str] | tuple[str, ...]") -> int:
    """Carry out one command line and give its exit code."""
    from terazi.cli import application

    return application.run(arguments)


def main() -> None:
    """Nothing is imported before this runs, so that Ctrl-C is quiet from the start."""
    try:
        from terazi.cli.signals import stop_on_signals

        stop_on_signals()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    import gc

    # Imports make a great many objects that all stay; searching them for garbage is wasted time.
    gc.set_threshold(200_000)
    from terazi.cli.application import run_and_exit

    run_and_exit()

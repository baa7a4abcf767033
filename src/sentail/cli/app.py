"""The list of commands, and what happens around every one: notes, errors and signals."""

import inspect
import io
import logging
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from sentail.cli.aspects import aspects
from sentail.cli.build import build
from sentail.cli.entail import entail
from sentail.cli.evaluate import evaluate
from sentail.cli.export import export
from sentail.cli.fit import fit
from sentail.cli.groups import with_groups
from sentail.cli.report import report
from sentail.cli.score import score
from sentail.cli.serve import serve
from sentail.cli.themes import themes
from sentail.cli.warm import warm
from sentail.errors import SentailError, unwritable_output
from sentail.tables.terminal import printable

COMMANDS: list[Callable[..., None]] = [
    score,
    aspects,
    themes,
    build,
    export,
    entail,
    fit,
    evaluate,
    report,
    serve,
    warm,
]


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    arguments = list(sys.argv[1:] if arguments is None else arguments) or ["--help"]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with _notes_on_stderr(), _signals_as_exits():
            command = typer.main.get_command(_app())
            return int(command.main(arguments, "sentail", standalone_mode=False) or 0)
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        usage = f"See `{context.command_path if context else 'sentail'} --help`."
        cause = error.format_message()
        return _fail(f"{cause}{'.' * (not cause.endswith(('.', '?')))} {usage}", error.exit_code)
    except SentailError as error:
        return _fail(str(error), 1)
    except OSError as error:
        # Whatever reads or writes a file names it in an error of ours. Printing does not.
        if error.errno is None or error.filename is not None:
            return _fail(str(error), 1)
        return _fail(str(unwritable_output(error)), 1)
    except MemoryError:
        return _fail("Out of memory. Use a smaller input, or a machine with more memory.", 1)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"sentail {version('sentail')}", flush=True)
        raise typer.Exit


def _sentail(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Tell how a text feels and whether it supports a claim, and show the words that decided.

    Examples:
      sentail score --text "The food was not bad at all" --explain
      sentail entail --text "Sales rose by 5%" --hypothesis "Sales fell"
    """


def _app() -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback(**_help_of(_sentail))(_sentail)
    for command in COMMANDS:
        app.command(**_help_of(command))(_until_pipe_closes(with_groups(command)))
    return app


def _help_of(command: Callable[..., None]) -> dict[str, Any]:
    """A docstring's examples go below the options, where \\b keeps their lines as they are."""
    summary, heading, examples = (inspect.getdoc(command) or "").partition("Examples:")
    return {"help": summary.strip(), "epilog": f"\b\n{heading}{examples}"}


def _until_pipe_closes(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(**options: object) -> None:
        try:
            command(**options)
            sys.stdout.flush()
        except BrokenPipeError:
            _flush_or_discard()

    return run


def _flush_or_discard() -> None:
    """Python flushes standard output once more as it exits, and would complain then."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError), Path(os.devnull).open("w") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())


def _fail(message: str, status: int) -> int:
    _flush_or_discard()
    print(f"Error: {printable(message)}", file=sys.stderr)
    return status


class _Notes(logging.Handler):
    """Says each note once, though every fold or file may give it.

    In a log, a note about the results waits for the next note or the end, so that a failure is
    one line.
    """

    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()
        self._waiting: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if (note := record.getMessage()) not in self._said:
            self._said.add(note)
            self._waiting.append(note)
            if sys.stderr.isatty() or not hasattr(record, "is_about_results"):
                self.say_waiting()

    def say_waiting(self) -> None:
        while self._waiting:
            print(printable(self._waiting.pop(0)), file=sys.stderr)


@contextmanager
def _notes_on_stderr() -> Iterator[None]:
    log, notes = logging.getLogger("sentail"), _Notes()
    level = log.level
    log.addHandler(notes)
    log.setLevel(logging.INFO)
    try:
        yield
        notes.say_waiting()
    finally:
        log.removeHandler(notes)
        log.setLevel(level)


@contextmanager
def _signals_as_exits() -> Iterator[None]:
    """Unwind on a signal to stop, as Ctrl-C does, so that unfinished files are removed."""
    with ExitStack() as handlers:
        for number in (getattr(signal, name, None) for name in ("SIGTERM", "SIGHUP")):
            if number and signal.getsignal(number) == signal.SIG_DFL:  # nohup ignores SIGHUP
                signal.signal(number, lambda number, _: sys.exit(128 + number))
                handlers.callback(signal.signal, number, signal.SIG_DFL)
        yield

"""The command as a real process: imports, pipes, signals, locales and terminals."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

pty = pytest.importorskip("pty")
SENTAIL = [sys.executable, "-m", "sentail"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def imported_by(*arguments):
    command = [sys.executable, "-X", "importtime", *SENTAIL[1:], *arguments]
    log = subprocess.run(command, **PIPES, text=True, check=True).stderr
    return {line.rpartition("|")[2].strip() for line in log.splitlines()}


def on_terminal(*arguments):
    ours, theirs = pty.openpty()
    environment = {"TERM": "xterm", "COLUMNS": "160"}
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    with subprocess.Popen([*SENTAIL, *arguments], env=environment, **streams):
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # how a terminal says that the other end has gone
            while chunk := os.read(ours, 1 << 16):
                shown += chunk
    os.close(ours)
    return shown.decode()


def test_help_imports_nothing_heavy():
    modules = imported_by("evaluate", "--help")
    assert "typer" in modules
    assert not modules & {"numpy", "polars", "rich", "numba"}


def test_a_typed_text_needs_no_compiler_or_dictionary():
    modules = imported_by("score", "--text", "Very good", "--explain")
    assert "polars" in modules
    assert not modules & {"numba", "scipy", "simplemma", "nltk", "rich", "torch"}


@pytest.mark.parametrize("file", ["reviews.csv", "pairs.tsv"])
def test_a_small_file_is_evaluated_and_reported_with_no_compiler(file):
    assert "numba" not in imported_by("evaluate", file)
    assert "numba" not in imported_by("report", file, "-o", "report.html")


def test_the_c_locale_and_an_empty_read_only_home(folder):
    (folder / "home").mkdir(mode=0o555)
    environment = {"LC_ALL": "C", "HOME": str(folder / "home")}
    done = subprocess.run([*SENTAIL, "score", "--text", "رائع"], env=environment, **PIPES)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "رائع\tpositive" in done.stdout.decode()
    assert not any((folder / "home").iterdir())


def test_compiled_loops_load_from_their_cache():
    Path("many.txt").write_text("".join(f"Day {n} was not good\n" for n in range(9000)))
    imported_by("score", "many.txt", "-o", "first.csv")
    imported = imported_by("score", "many.txt", "-o", "second.csv")
    assert "numba" in imported
    assert Path("second.csv").read_bytes() == Path("first.csv").read_bytes()


@pytest.mark.parametrize("command", ["score", "evaluate"])
def test_a_closed_pipe_ends_quietly(command):
    with subprocess.Popen([*SENTAIL, command, "reviews.csv"], **PIPES) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("line", ["evaluate reviews.csv", "score reviews.csv", "--help"])
def test_a_full_standard_output_gets_one_line(line):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*SENTAIL, *line.split()], **PIPES | {"stdout": full})
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)
    assert b"standard output: No space" in done.stderr


def test_appending_to_the_input_is_refused():
    with Path("reviews.csv").open("a") as file:
        done = subprocess.run([*SENTAIL, "score", "reviews.csv"], **PIPES | {"stdout": file})
    assert b"also an input" in done.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_the_old_file_and_no_other(folder, number):
    Path("old.csv").write_text("kept")
    before = set(folder.iterdir())
    with subprocess.Popen(
        [*SENTAIL, "score", "-o", "old.csv"],
        stdin=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **PIPES,
    ) as process:
        process.stdin.write(b"A good day for a long walk in the park\n" * 300_000)
        while not any(path.stat().st_size for path in set(folder.iterdir()) - before):
            assert process.poll() is None
            time.sleep(0.02)
        process.send_signal(number)
        assert (process.communicate()[1], process.returncode) == (b"", 128 + number)
    assert set(folder.iterdir()) == before
    assert Path("old.csv").read_text() == "kept"


def test_a_terminal_gets_a_safe_coloured_table_of_the_first_rows():
    Path("many.txt").write_text("awful \x1b]0;title\x07 [bold]\n" + "a day\n" * 150)
    shown = on_terminal("score", "many.txt", "--explain")
    assert "\x1b]" not in shown
    assert r"\x1b]0;title\x07 [bold]" in re.sub(r"\x1b\[[\d;]*m", "", shown)
    assert "31mawful\x1b[0m" in shown
    assert shown.count("a day") == 99
    assert "first 100 rows" in shown


def test_a_terminal_is_not_waited_on_for_input():
    assert "Name a FILE, or give --text" in on_terminal("score")

"""The `subjx` command: finds a subcommand, and ends every failure with one sentence."""

import gc
import io
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any

import click

from subjx import __version__
from subjx.cli.groups import LazyGroup
from subjx.errors import SubjxError
from subjx.formats.terminal import safe
from subjx.parallel.tuning import tune_memory

COMMANDS = (
    "inbox",
    "findings",
    "report",
    "tag",
    "explain",
    "train",
    "eval",
    "lexicon",
    "patterns",
    "steps",
    "density",
    "style",
)

# A shell reports death by a signal as 128 plus the signal's number.
_SIGNALLED, _CLOSED_PIPE = 128, 141
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Program(LazyGroup):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """Run as a program, which may set up the whole process."""
        _buffer_stdout()
        _use_utf8()
        # BLAS threads gain nothing on our small arrays, are slow to start, and are unsafe to fork.
        for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
            os.environ.setdefault(name, "1")
        tune_memory()
        try:
            with _ending_cleanly():  # For --help and --version, which click runs before `invoke`.
                return super().__call__(*args, **kwargs)
        except click.ClickException as error:
            error.show()
            sys.exit(error.exit_code)
        finally:
            gc.freeze()  # Spares the interpreter a last search on its way out.

    def invoke(self, ctx: click.Context) -> Any:
        with _unwinding_on_signals(), _ending_cleanly():
            result = super().invoke(ctx)
            sys.stdout.flush()
            return result


@click.group(
    cls=Program,
    package="subjx.cli",
    names=COMMANDS,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="subjx")
def main() -> None:
    """Find opinions and complaints in Chinese text, and measure English style.

    \b
    Example:
      subjx tag -t "这次作业太难了！"
    """


def _buffer_stdout() -> None:
    """Unbuffered, as under PYTHONUNBUFFERED, a write may stop short without any error."""
    if sys.stdout is None:
        # Closed by the shell. Writing to a file that is open only for reading fails as it should.
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    elif isinstance(getattr(sys.stdout, "buffer", None), io.RawIOBase):
        sys.stdout = os.fdopen(sys.stdout.fileno(), "w", buffering=1, closefd=False)


def _use_utf8() -> None:
    # In an ASCII locale Python cannot decode Chinese arguments, and only a restart changes that.
    if sys.getfilesystemencoding() == "ascii" and not "".join(sys.argv).isascii():
        os.environ["PYTHONUTF8"] = "1"
        os.execv(sys.executable, [sys.executable, "-X", "utf8", "-m", "subjx", *sys.argv[1:]])
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """Make a request to stop unwind the stack, which removes partial files and ends workers."""

    def stop(number: int, _frame: FrameType | None) -> None:
        sys.exit(_SIGNALLED + number)

    # A signal that is ignored, as under nohup, stays ignored.
    handled = [
        number
        for number in _STOP_SIGNALS
        if signal.getsignal(number) == signal.SIG_DFL
        and threading.current_thread() is threading.main_thread()
    ]
    for number in handled:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def _ending_cleanly() -> Iterator[None]:
    try:
        yield
    except SubjxError as error:
        raise click.ClickException(safe(str(error))) from error
    except KeyboardInterrupt:
        click.echo("Interrupted.", err=True)
        sys.exit(_SIGNALLED + signal.SIGINT)
    except MemoryError:
        raise click.ClickException("Out of memory: try a smaller input or fewer jobs.") from None
    except BrokenPipeError:
        _drop_unwritable_output()
        sys.exit(_CLOSED_PIPE)
    except OSError as error:
        _drop_unwritable_output()
        subject = f"Cannot use {error.filename}" if error.filename else "Cannot finish the output"
        raise click.ClickException(safe(f"{subject}: {error.strerror or error}.")) from error


def _drop_unwritable_output() -> None:
    """Keep Python from failing again, with a traceback, when it flushes stdout at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

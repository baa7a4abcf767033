"""From `--scheduler` to a client whose workers can run this version of sentail."""

import logging
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.metadata import PackageNotFoundError, version
from multiprocessing import resource_tracker

from dask.system import CPU_COUNT
from distributed import Client, LocalCluster

from sentail.errors import SentailError

LOCAL = "local"
CONNECT_SECONDS = 4
FIRST_WORKER_SECONDS = 30


class _Client(Client):  # type: ignore[misc]
    def start(self, timeout: float) -> None:
        try:
            # Dask's own timeout ends once the port accepts, and then it waits for ever.
            super().start(timeout=timeout, callback_timeout=1.5 * timeout)
        except BaseException:
            # Left to the garbage collector, it can deadlock with the start of a later client.
            self.close()
            raise


@contextmanager
def connected(scheduler: str) -> Iterator[Client]:
    """A client of the scheduler at an address, or of a cluster that lasts as long as the block."""
    with ExitStack() as stack:
        stack.enter_context(_quiet())
        address = scheduler
        if scheduler == LOCAL:
            with _ctrl_c_held():
                address = stack.enter_context(local_cluster())
        try:
            if not address:  # Dask would start a cluster of its own, with a dashboard
                raise ValueError(address)
            timeout = FIRST_WORKER_SECONDS if scheduler == LOCAL else CONNECT_SECONDS
            client = _Client(address, timeout=timeout, set_as_default=False)
        except (OSError, ValueError, RuntimeError, TypeError) as error:
            raise SentailError(
                f"Cannot reach a Dask scheduler at {scheduler!r}. Give --scheduler the address "
                f"that `dask scheduler` printed, as in tcp://HOST:8786, or the word {LOCAL}."
            ) from error
        stack.callback(client.close)
        _check_workers(client, scheduler)
        yield client


def local_cluster(workers: int = CPU_COUNT) -> LocalCluster:
    """Worker processes that only this machine can reach."""
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        # Even without a dashboard there is an HTTP server, by default on every interface.
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        memory_limit=None,  # a worker that paused at its share would never go on
        silence_logs=logging.CRITICAL,
    )


def _check_workers(client: Client, scheduler: str) -> None:
    try:
        client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
    except TimeoutError as error:
        raise SentailError(
            f"The scheduler at {scheduler} has no workers. Start some: dask worker {scheduler}"
        ) from error
    ours = version("sentail")
    for worker, theirs in client.run(version, "sentail", on_error="return").items():
        # Any other failure is a worker on its way out, which the work can do without.
        if isinstance(theirs, str | PackageNotFoundError) and theirs != ours:
            found = f"sentail {theirs}" if isinstance(theirs, str) else "no sentail"
            raise SentailError(f"The worker {worker} has {found}. Install sentail {ours} on it.")


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Processes started in this block never get Ctrl-C, so only the command answers it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # as it starts, it lifts the block
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask logs tracebacks for the failures that we report in one line."""
    log = logging.getLogger("distributed")
    level = log.level
    log.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        log.setLevel(level)

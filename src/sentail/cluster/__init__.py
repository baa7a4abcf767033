"""Score, check and build on a Dask cluster."""

from sentail.errors import missing_extra

try:
    import distributed  # noqa: F401
except ImportError as error:
    raise missing_extra("Running on a cluster", "dask") from error

from sentail.cluster.frames import build, entail, score

__all__ = ["build", "entail", "score"]

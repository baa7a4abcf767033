"""Finding a model's files and reading them: safetensors only, no remote code, no noise."""

import hashlib
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sentail.entailment.neural.models import default_models
from sentail.errors import SentailError, missing_extra

try:
    import huggingface_hub as hub
    import safetensors
    import torch
    import transformers
except ImportError as error:
    raise missing_extra("The neural method", "neural") from error

HUB_TIMEOUT_SECONDS = 5
_WEIGHTS = ["model.safetensors", "model.safetensors.index.json"]
_VOCABULARIES = ["tokenizer.json", "vocab.json", "vocab.txt", "*.model"]
_WANTED = ["*.json", "*.txt", "*.model", "model.safetensors", "model-*.safetensors"]
_FILES: dict[str, Any] = {"allow_patterns": _WANTED, "ignore_patterns": ["*/*"]}
_LOCAL_AND_SAFE = {"local_files_only": True, "trust_remote_code": False}
_USE_A_FOLDER = (
    "give a local folder that holds its config.json, model.safetensors and tokenizer files: "
    "--model FOLDER"
)
_QUIET = threading.RLock()
_log = logging.getLogger("sentail")


def model_folder(name_or_folder: str) -> Path:
    """The folder itself, or the cached copy of a named model, downloaded if there is none."""
    folder = Path(name_or_folder).expanduser()
    if not (name_or_folder and folder.is_dir()):
        folder = _cached(name_or_folder) or _download(name_or_folder)
    if missing := _missing(folder):
        raise SentailError(
            f"The model {name_or_folder!r} has no {missing}. Choose another, or {_USE_A_FOLDER}"
        )
    return folder.resolve()


def read_config(folder: Path) -> Any:
    with _reading(folder):
        return transformers.AutoConfig.from_pretrained(folder, **_LOCAL_AND_SAFE)


def read_tokenizer(folder: Path) -> Any:
    with _reading(folder):
        # A "</s>" in someone's text is text, not the end of the pair.
        return transformers.AutoTokenizer.from_pretrained(
            folder, split_special_tokens=True, **_LOCAL_AND_SAFE
        )


def read_fingerprint(folder: Path, labels: int) -> str:
    """The SHA-256 of the last layer's weights, which have a row for each label."""
    digest = hashlib.sha256()
    with _reading(folder):
        for file in sorted(folder.glob("model*.safetensors")):
            with safetensors.safe_open(file, "pt") as weights:
                for name in sorted(weights.keys()):
                    if weights.get_slice(name).get_shape()[:-1] == [labels]:
                        digest.update(weights.get_tensor(name).float().numpy().tobytes())
    return digest.hexdigest()


def read_network(folder: Path) -> Any:
    """The classifier in 32-bit floats, on a GPU where there is one."""
    with _reading(folder):
        network, report = transformers.AutoModelForSequenceClassification.from_pretrained(
            folder,
            dtype=torch.float32,
            use_safetensors=True,
            output_loading_info=True,
            **_LOCAL_AND_SAFE,
        )
        # The library would fill the gaps with random numbers.
        if report["missing_keys"]:
            raise ValueError(f"its weights lack {min(report['missing_keys'])}")
        return network.to(torch.accelerator.current_accelerator(check_available=True) or "cpu")


def _missing(folder: Path) -> str | None:
    needed = {
        "config.json": ["config.json"],
        "safetensors weights (other formats can run code, and are never loaded)": _WEIGHTS,
        "tokenizer files": _VOCABULARIES,
    }
    for part, patterns in needed.items():
        if not any(any(folder.glob(pattern)) for pattern in patterns):
            return part
    return None


def _revision(name: str) -> str | None:
    return next((model.revision for model in default_models() if model.name == name), None)


def _cached(name: str) -> Path | None:
    revision = _revision(name)
    with suppress(OSError, ValueError):
        folder = Path(
            hub.snapshot_download(name, revision=revision, local_files_only=True, **_FILES)
        )
        return None if _missing(folder) else folder
    return None


def _download(name: str) -> Path:
    revision = _revision(name)
    try:
        with _quiet():
            # A download waits for ever on a network that drops packets; this call gives up.
            hub.model_info(name, revision=revision, timeout=HUB_TIMEOUT_SECONDS)
            _log.warning("Downloading %s, once, into %s.", name, hub.constants.HF_HUB_CACHE)
            return Path(hub.snapshot_download(name, revision=revision, tqdm_class=_NoBar, **_FILES))
    except (hub.errors.HFValidationError, hub.errors.RepositoryNotFoundError) as error:
        raise SentailError(
            f"{name!r} is neither a folder nor a model that you can read on Hugging Face. "
            f"Check the name, or {_USE_A_FOLDER}"
        ) from error
    except Exception as error:  # The hub lets its HTTP client's own errors through.
        raise SentailError(
            f"The model {name!r} is not cached and could not be downloaded ({_cause(error)}). "
            f"Check the network and the name, or {_USE_A_FOLDER}"
        ) from error


@contextmanager
def _reading(folder: Path) -> Iterator[None]:
    try:
        with _quiet():
            yield
    except Exception as error:  # Damaged files raise errors with no narrower base in common.
        raise SentailError(
            f"Cannot load the model in {folder} ({_cause(error)}). "
            "Download it again, or choose an entailment model that needs no code of its own."
        ) from error


def _cause(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(". ") or type(error).__name__


class _NoBar(hub.utils.tqdm):  # type: ignore[misc]
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options | {"disable": True})


@contextmanager
def _quiet() -> Iterator[None]:
    """Hold back the libraries' progress bars and advice, then put their settings back."""
    with _QUIET:
        loggers = [logging.getLogger(name) for name in ("huggingface_hub", "transformers")]
        levels = [logger.level for logger in loggers]
        hook = transformers.logging.set_tqdm_hook(lambda _, args, options: _NoBar(*args, **options))
        for logger in loggers:
            logger.setLevel(logging.CRITICAL)
        try:
            yield
        finally:
            transformers.logging.set_tqdm_hook(hook)
            for logger, level in zip(loggers, levels, strict=True):
                logger.setLevel(level)

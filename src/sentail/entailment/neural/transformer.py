"""An entailment model from Hugging Face or a folder, as a function from pairs to probabilities."""

import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from sentail.entailment.neural.runner import VERDICTS, Encoded, Runner
from sentail.errors import SentailError

_PAIRS_TOKENISED_AT_ONCE = 2048
_PAIRS_REMEMBERED = 10_000  # 30 MB with a default model

_SHARING = threading.Lock()
# Weights take gigabytes, so those who use one model share them, until the last one is gone.
_IN_USE: WeakValueDictionary[str, Runner] = WeakValueDictionary()
# Outlives the weights, so that the folds of a cross-validation read each pair once between them.
_LATELY_READ: OrderedDict[bytes, NDArray[np.float32]] = OrderedDict()


class Readings(NamedTuple):
    """One row a pair."""

    probabilities: NDArray[np.float32]  # a column for each of VERDICTS
    states: NDArray[np.float32]  # what the model's own classifier was given


class Transformer:
    """An entailment model, by its name on Hugging Face or its local folder.

    Nothing is imported or read until first use, and a pickle holds only the name. It is safe
    across threads. A model that is already cached is used without touching the network.

    On an x86 CPU the default models run in 8-bit integers, unless `exact` asks for 32-bit floats.
    Every other model always runs in floats.
    """

    def __init__(self, name_or_folder: str, exact: bool = False) -> None:
        self.name_or_folder = name_or_folder
        self.exact = exact
        self._loaded: tuple[str, Runner] | None = None

    def __repr__(self) -> str:
        return f"Transformer({self.name_or_folder!r}, exact={self.exact})"

    def __reduce__(self) -> tuple[type["Transformer"], tuple[str, bool]]:
        return type(self), (self.name_or_folder, self.exact)

    @property
    def window(self) -> int:
        """The most tokens that the model reads at once, separators included."""
        return self._runner.window

    @property
    def fingerprint(self) -> str:
        """The same for every copy of a model, whatever its name. Any training changes it."""
        return self._runner.fingerprint

    def spare_tokens(self, texts: Sequence[str], hypotheses: Sequence[str]) -> NDArray[np.int64]:
        """How much of the window each pair leaves free; negative when it is too long."""
        lengths = [
            len(pair["input_ids"]) for chunk in self._encode(texts, hypotheses) for pair in chunk
        ]
        return np.array([self.window - length for length in lengths], dtype=np.int64)

    def fits(self, texts: Sequence[str], hypotheses: Sequence[str]) -> NDArray[np.bool_]:
        """Whether the model can read each pair whole."""
        return self.spare_tokens(texts, hypotheses) >= 0

    def probabilities(self, texts: Sequence[str], hypotheses: Sequence[str]) -> NDArray[np.float32]:
        """A row for each pair, with a column for each of `VERDICTS`."""
        return self.read(texts, hypotheses).probabilities

    def read(self, texts: Sequence[str], hypotheses: Sequence[str]) -> Readings:
        """Run the model. A two-label model's "not entailment" is given as neutral.

        A pair that does not fit is an error, raised before any pair is run.
        """
        spare = self.spare_tokens(texts, hypotheses)
        if (spare < 0).any():
            row = int((spare < 0).argmax())
            raise SentailError(
                f"Pair {row + 1} has {self.window - spare[row]} tokens, and the model reads at "
                f"most {self.window}. Shorten it, or check it passage by passage."
            )
        rows = [row for chunk in self._encode(texts, hypotheses) for row in self._run(chunk)]
        table = np.array(rows) if rows else np.empty((0, len(VERDICTS)), np.float32)
        return Readings(table[:, : len(VERDICTS)], table[:, len(VERDICTS) :])

    def _run(self, pairs: list[Encoded]) -> list[NDArray[np.float32]]:
        """As `Runner.run`, without running any pair that is repeated or was read lately."""
        version, runner = self._load()
        keys = [blake2b(f"{version}{pair}".encode(), digest_size=16).digest() for pair in pairs]
        with _SHARING:
            known = {key: _LATELY_READ[key] for key in keys if key in _LATELY_READ}
        if new := {key: pair for key, pair in zip(keys, pairs, strict=True) if key not in known}:
            known.update(zip(new, runner.run(list(new.values())), strict=True))
            with _SHARING:
                _LATELY_READ.update((key, known[key].copy()) for key in new)
                while len(_LATELY_READ) > _PAIRS_REMEMBERED:
                    _LATELY_READ.popitem(last=False)
        return [known[key] for key in keys]

    def _encode(self, texts: Sequence[str], hypotheses: Sequence[str]) -> Iterator[list[Encoded]]:
        if isinstance(texts, str) or isinstance(hypotheses, str) or len(texts) != len(hypotheses):
            raise SentailError("Texts and hypotheses must be two lists of the same length.")
        for start in range(0, len(texts), _PAIRS_TOKENISED_AT_ONCE):
            rows = slice(start, start + _PAIRS_TOKENISED_AT_ONCE)
            yield self._runner.encode(list(texts[rows]), list(hypotheses[rows]))

    @property
    def _runner(self) -> Runner:
        return self._load()[1]

    def _load(self) -> tuple[str, Runner]:
        if self._loaded is None:
            from sentail.entailment.neural.loading import model_folder

            with _SHARING:
                folder = model_folder(self.name_or_folder)
                version = f"{folder} {_written(folder)} {self.exact}"
                runner = _IN_USE.get(version) or Runner(folder, self.exact, self.name_or_folder)
                _IN_USE[version] = runner
                self._loaded = version, runner
        return self._loaded


def _written(folder: Path) -> list[int]:
    """When each file was last written: a model may be saved over while the process runs."""
    return sorted(file.stat().st_mtime_ns for file in folder.iterdir() if file.is_file())

"""An entailment model from Hugging Face or a folder, as a function from pairs to probabilities."""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from sentail.errors import SentailError

DEFAULT_MODEL = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
VERDICTS = ("entailment", "neutral", "contradiction")

_CPU_BATCH_TOKENS = 1024
_GPU_BATCH_TOKENS = 8192
_PAIRS_TOKENISED_AT_ONCE = 2048
_USUAL_WINDOW = 512
# What models call each verdict, in lower case and with letters only.
_LABELS = {
    "entailment": "entailment|entailed|entails?",
    "neutral": "neutral|(not|non|no)entail(ment|ed|s)?",
    "contradiction": "contradiction|contradictory|contradicts?",
}

# One pair as the model takes it: its token ids, attention mask and so on.
_Encoded = dict[str, list[int]]

_LOADING = threading.Lock()
# Weights take gigabytes, so those who use one model share them, until the last one is gone.
_IN_USE: "WeakValueDictionary[tuple[Path, bool], _Model]" = WeakValueDictionary()


class Transformer:
    """An entailment model, by its name on Hugging Face or its local folder.

    Nothing is imported or read until first use, and a pickle holds only the name. It is safe
    across threads. A model that is already cached is used without touching the network.

    On an x86 CPU the default model runs in 8-bit integers, unless `exact` asks for 32-bit floats.
    Every other model always runs in floats.
    """

    def __init__(self, name_or_folder: str = DEFAULT_MODEL, exact: bool = False) -> None:
        self.name_or_folder = name_or_folder
        self.exact = exact
        self._loaded: _Model | None = None

    def __repr__(self) -> str:
        return f"Transformer({self.name_or_folder!r}, exact={self.exact})"

    def __reduce__(self) -> tuple[type["Transformer"], tuple[str, bool]]:
        return type(self), (self.name_or_folder, self.exact)

    @property
    def window(self) -> int:
        """The most tokens that the model reads at once, separators included."""
        return self._model.window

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
        """A row for each pair, with a column for each of `VERDICTS`.

        A two-label model's "not entailment" is given as neutral. A pair that does not fit is an
        error, raised before any pair is run.
        """
        spare = self.spare_tokens(texts, hypotheses)
        if (spare < 0).any():
            row = int((spare < 0).argmax())
            raise SentailError(
                f"Pair {row + 1} has {self.window - spare[row]} tokens, and the model reads at "
                f"most {self.window}. Shorten it, or check it passage by passage."
            )
        chunks = [self._model.probabilities(chunk) for chunk in self._encode(texts, hypotheses)]
        return np.concatenate([np.empty((0, len(VERDICTS)), np.float32), *chunks])

    def _encode(self, texts: Sequence[str], hypotheses: Sequence[str]) -> Iterator[list[_Encoded]]:
        if isinstance(texts, str) or isinstance(hypotheses, str) or len(texts) != len(hypotheses):
            raise SentailError("Texts and hypotheses must be two lists of the same length.")
        for start in range(0, len(texts), _PAIRS_TOKENISED_AT_ONCE):
            rows = slice(start, start + _PAIRS_TOKENISED_AT_ONCE)
            yield self._model.encode(list(texts[rows]), list(hypotheses[rows]))

    @property
    def _model(self) -> "_Model":
        if self._loaded is None:
            from sentail.entailment.neural.loading import model_folder

            with _LOADING:
                key = model_folder(self.name_or_folder), self.exact
                self._loaded = _IN_USE[key] = _IN_USE.get(key) or _Model(*key, self.name_or_folder)
        return self._loaded


class _Model:
    """A model's tokenizer and labels, and its weights from the time that a pair needs them."""

    def __init__(self, folder: Path, exact: bool, name: str) -> None:
        from sentail.entailment.neural.loading import read_config, read_tokenizer

        config = read_config(folder)
        self._folder = folder
        self._exact = exact
        self._columns = _verdict_columns(config.id2label, name)
        self._tokenizer = read_tokenizer(folder)
        self._lock = threading.RLock()
        self._runner: tuple[Callable[[list[_Encoded]], Any], int] | None = None
        self.window = _window(config, self._tokenizer.model_max_length)

    def encode(self, texts: list[str], hypotheses: list[str]) -> list[_Encoded]:
        try:
            with self._lock:  # A call rewrites the tokenizer's settings.
                fields = self._tokenizer(texts, hypotheses, truncation=False, verbose=False)
        except (TypeError, ValueError) as error:
            raise SentailError(
                "Every text and hypothesis must be a string of valid Unicode."
            ) from error
        return [dict(zip(fields, pair, strict=True)) for pair in zip(*fields.values(), strict=True)]

    def probabilities(self, pairs: list[_Encoded]) -> NDArray[np.float32]:
        import torch

        with self._lock:
            logits, budget = self._runner = self._runner or self._load_weights()
        result = np.zeros((len(pairs), len(VERDICTS)), np.float32)
        with torch.inference_mode():
            for rows in _batches([len(pair["input_ids"]) for pair in pairs], budget):
                batch = logits([pairs[row] for row in rows])
                result[np.ix_(rows, self._columns)] = batch.softmax(-1).cpu().numpy()
        return result

    def _load_weights(self) -> tuple[Callable[[list[_Encoded]], Any], int]:
        """The quickest function from pairs to logits, and the tokens to give it at a time."""
        from sentail.entailment.neural import int8
        from sentail.entailment.neural.deberta import Deberta, is_standard_deberta
        from sentail.entailment.neural.loading import read_network

        network = read_network(self._folder)
        on_cpu = network.device.type == "cpu"
        if on_cpu and is_standard_deberta(network):
            deberta = Deberta(network, self.window)
            if not self._exact and int8.can_quantise(network):
                sample = self.encode(list(int8.SAMPLE), list(int8.SAMPLE.values()))
                int8.quantise(network.deberta.encoder, partial(deberta, sample))
            return deberta, _CPU_BATCH_TOKENS
        budget = _CPU_BATCH_TOKENS if on_cpu else _GPU_BATCH_TOKENS
        return partial(_padded_logits, network, self._tokenizer), budget


def _padded_logits(network: Any, tokenizer: Any, pairs: list[_Encoded]) -> Any:
    batch = tokenizer.pad(pairs, padding_side="right", return_tensors="pt", verbose=False)
    return network(**batch.to(network.device)).logits


def _batches(lengths: list[int], budget: int) -> Iterator[list[int]]:
    """Rows of like length, longest first, as many at a time as fill `budget` tokens when padded."""
    rows = sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True)
    while rows:
        size = max(1, budget // lengths[rows[0]])
        yield rows[:size]
        del rows[:size]


def _verdict_columns(labels: dict[int, str], name: str) -> list[int]:
    """The place in `VERDICTS` of each of the model's outputs."""
    names = [labels[output] for output in sorted(labels)]
    columns = [
        VERDICTS.index(verdict)
        for label in names
        for verdict, pattern in _LABELS.items()
        if re.fullmatch(pattern, re.sub("[^a-z]", "", label.lower()))
    ]
    if not 2 <= len(set(columns)) == len(names) or VERDICTS.index("entailment") not in columns:
        raise SentailError(
            f"The labels of {name!r} are {names[:5]}, not those of an entailment model. Choose "
            f"one whose config.json has {', '.join(VERDICTS)} in id2label, or entailment and "
            "not_entailment."
        )
    return columns


def _window(config: Any, tokenizer_limit: int) -> int:
    positions: int = getattr(config, "max_position_embeddings", 0)
    if positions <= 0:
        positions = _USUAL_WINDOW
    # Where the tokenizer states no limit, allow for the two positions that RoBERTa's kin reserve.
    return tokenizer_limit if tokenizer_limit <= positions else positions - 2

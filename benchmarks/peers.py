"""The tools that sentail is measured against, each set up as its users would."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

import fasttext
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline, make_union
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from sentail.entailment.neural.models import MULTILINGUAL

_PUNCTUATION = re.compile(r"([.!?,'/()])")
_FASTTEXT_THREADS = 10  # with fewer, its training gives NaN


class Vader:
    def __init__(self) -> None:
        self._analyser = SentimentIntensityAnalyzer()

    def predict(self, texts: Sequence[str], margin: float = 0.05) -> list[str]:
        """With a `margin` of 0 nothing is neutral, and a score of 0 is negative."""
        compounds = (self._analyser.polarity_scores(text)["compound"] for text in texts)
        return [
            "neutral" if abs(c) < margin else "positive" if c > 0 else "negative" for c in compounds
        ]


def tfidf_regression() -> Pipeline:
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    pieces = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True, min_df=2)
    regression = LogisticRegression(C=3, class_weight="balanced", max_iter=1000)
    return make_pipeline(make_union(words, pieces), regression)


class FastText:
    """With word bigrams, and the cleaning of its tutorial: lower case, punctuation set apart."""

    def __init__(self, texts: Sequence[str], labels: Sequence[str]) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "train.txt"
            rows = zip(labels, self.clean(texts), strict=True)
            path.write_text("".join(f"__label__{a} {b}\n" for a, b in rows), encoding="utf-8")
            self._model = fasttext.train_supervised(
                str(path), wordNgrams=2, thread=_FASTTEXT_THREADS, verbose=0
            )

    @staticmethod
    def clean(texts: Sequence[str]) -> list[str]:
        return [_PUNCTUATION.sub(r" \1 ", text.lower()) for text in texts]

    def save(self, path: Path) -> None:
        self._model.save_model(str(path))

    def predict_cleaned(self, cleaned: list[str]) -> list[list[str]]:
        return self._model.predict(cleaned)[0]

    def predict(self, texts: Sequence[str]) -> list[list[str]]:
        return self.predict_cleaned(self.clean(texts))


class PlainPipeline:
    """The multilingual neural model in float32, through the `transformers` pipeline."""

    def __init__(self, batch_size: int = 1) -> None:
        import torch
        import transformers

        transformers.logging.disable_progress_bar()
        self._classify = transformers.pipeline(
            "text-classification",
            MULTILINGUAL.name,
            revision=MULTILINGUAL.revision,
            dtype=torch.float32,
            batch_size=batch_size,
        )

    def predict(self, texts: Sequence[str], hypotheses: Sequence[str]) -> list[str]:
        pairs = [{"text": t, "text_pair": h} for t, h in zip(texts, hypotheses, strict=True)]
        return [verdict["label"] for verdict in self._classify(pairs)]

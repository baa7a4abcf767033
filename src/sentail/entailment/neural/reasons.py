"""Says which part decided, and then gives alignment's own reason, which quotes the words."""

from sentail.entailment.judge import ENTAILMENT, LABELS
from sentail.text.kernels import Array

VETOED = "Vetoed by alignment. "
UNREADABLE = "Left to alignment, as a sentence is too long for the model. "


def model_reason(verdict: int, probabilities: Array, aligned: int, reason: str) -> str:
    """For a claim that the model read. `aligned` and `reason` are what alignment made of it."""
    own = int(probabilities.argmax())
    leaning = f"{LABELS[own]} {probabilities[own]:.0%}"
    if own == verdict:
        parts = [f"Decided by the model ({leaning})."]
    else:
        parts = [f"Decided by the combined evidence, against the model alone ({leaning})."]
    if aligned == verdict:
        parts.append("Alignment agrees:")
    else:
        parts.append("Overruled:" if ENTAILMENT in (aligned, verdict) else "Alignment adds:")
    return " ".join([*parts, reason[0].lower() + reason[1:]])

"""Whether a text supports a claim, and why."""

from sentail.entailment.checker import Checker
from sentail.entailment.judge import Mark
from sentail.entailment.judgement import Judgement
from sentail.entailment.methods import METHODS
from sentail.entailment.results import Claim
from sentail.entailment.wordnet import Wordnet

__all__ = ["METHODS", "Checker", "Claim", "Judgement", "Mark", "Wordnet"]

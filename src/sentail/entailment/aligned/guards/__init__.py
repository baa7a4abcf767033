"""The objections to entailment, which no fitting can switch off."""

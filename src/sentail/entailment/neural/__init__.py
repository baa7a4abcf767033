"""Entailment by a transformer model. Needs the `neural` extra, which is imported on first use."""

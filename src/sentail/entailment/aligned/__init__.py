"""The default method: words are aligned, edits are checked, and a fitted model weighs the rest."""

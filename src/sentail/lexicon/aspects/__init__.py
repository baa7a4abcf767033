"""What texts are about, and how they feel about each thing: targets, mentions and themes."""

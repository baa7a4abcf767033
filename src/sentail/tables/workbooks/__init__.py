"""Excel and OpenDocument files, and the guards on their size."""

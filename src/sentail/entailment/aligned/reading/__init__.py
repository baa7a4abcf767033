"""From strings to words, with all that is known of each: its lists, its scope and its value."""

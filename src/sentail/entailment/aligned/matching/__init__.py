"""Which passage bears on a claim, and which of its words answers which."""

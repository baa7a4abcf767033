"""The service's front page: explore a file, correct sentail, and label a sample."""

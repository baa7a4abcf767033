"""One folder a language: its settings, word lists, shipped models and licences.

Shared code names no language. It asks a `Language` for what it needs.
"""

from sentail.languages.language import COMMON, Language, language, shipped_languages

__all__ = ["COMMON", "Language", "language", "shipped_languages"]

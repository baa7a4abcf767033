"""What a user can say about a file, for when it cannot be told from the file itself."""

from dataclasses import dataclass

from sentail.errors import SentailError, unknown_choice

FORMATS = ("csv", "tsv", "excel", "json", "jsonl", "parquet", "text", "fasttext", "xml")
QUOTINGS = ("quoted", "none")
_DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "space": " "}


@dataclass(frozen=True)
class ReadOptions:
    """Each field is the command-line option of the same name. None means "find out"."""

    encoding: str | None = None
    sheet: str | None = None
    delimiter: str | None = None
    header: bool | None = None
    format: str | None = None
    quoting: str | None = None

    def __post_init__(self) -> None:
        if self.format not in (None, *FORMATS):
            raise unknown_choice("--format", self.format, FORMATS)
        if self.quoting not in (None, *QUOTINGS):
            raise unknown_choice("--quoting", self.quoting, QUOTINGS)
        if self.delimiter is not None:
            delimiter = _DELIMITER_NAMES.get(self.delimiter, self.delimiter)
            if len(delimiter.encode(errors="ignore")) != 1 or delimiter in '"\r\n':
                raise SentailError(
                    f"Cannot split on {self.delimiter!r}. "
                    "Give --delimiter one ASCII character, such as ';', or the word tab."
                )
            object.__setattr__(self, "delimiter", delimiter)
        if self.encoding is not None:
            try:
                "a".encode(self.encoding)
            except (LookupError, ValueError):
                raise SentailError(
                    f"Unknown encoding {self.encoding!r}. "
                    "Give --encoding a name such as utf-8, utf-16, windows-1256 or windows-1252."
                ) from None


FIND_OUT = ReadOptions()

"""The two ways to read a text: as a source, and as an answer whose claims are to be checked."""

import re

from sentail.text.documents.blocks import read_blocks
from sentail.text.documents.dialogue import Dialogue
from sentail.text.documents.document import Document
from sentail.text.documents.layout import laid_out
from sentail.text.documents.markup import SUPERSCRIPTS
from sentail.text.documents.outline import Outline
from sentail.text.documents.pleasantries import without_pleasantries
from sentail.text.documents.questions import with_named_subject
from sentail.text.documents.records import split_records
from sentail.text.documents.traced import Traced
from sentail.text.documents.wording import QUESTION_MARKS, SENTENCE_GAP

# A text with none of these is one line of ordinary prose.
_MARKS = re.compile(
    rf"[\n\r\f\u2028\u2029\u00ad:：|\t=*~_`\[(<{{#&\\【–—•◦▪●‣·■○✓✔✅☑✗✘❌☐{QUESTION_MARKS}{SUPERSCRIPTS}]"
)
_ITEM = re.compile(r"\s*(?:[+>]|\w{1,2}[.)] )")


def read_document(text: str) -> Document:
    """Read a source as plain prose.

    It reads Markdown, HTML, lists with their headings, tables, citation marks, wrapped
    lines, "field: value", JSON, questions with their answers, and speakers' turns, in linear time.

    Args:
        text: The document as it came.

    Returns:
        Its prose, one statement or paragraph a line, and the way back to `text`.

    >>> print(read_document("Not included:\\n- dinner\\n- drinks").text)
    dinner is not included.
    drinks are not included.
    """
    return Document(text) if _is_plain(text) else _read(text, Dialogue(claiming=False))


def read_answer(answer: str, question: str | None = None) -> Document:
    """Read an answer or a summary as the plain claims that it makes.

    As `read_document`, but courtesies, headings and a closing list of sources are left out.
    An answer that holds nothing else is kept whole.

    Args:
        answer: The answer as it came.
        question: What it answers. A yes, a no or a few words become a statement with its help.

    Returns:
        Its claims as prose, and the way back to `answer`.

    >>> read_answer("Sure! It costs **$10** [1]. I hope this helps!").text
    'It costs $10.'
    >>> read_answer("9 am", question="When does the museum open?").text
    'The museum opens at 9 am.'
    """
    if question or not _is_plain(answer):
        asked = SENTENCE_GAP.split(" ".join((question or "")[-1000:].split()))[-1]
        document = _read(answer, Dialogue(claiming=True, question=asked), asked)
        return document if document.text else Document(answer)
    whole = Traced.of(answer)
    claims = without_pleasantries(whole)
    return Document(answer, [claims] if claims.text and claims is not whole else None)


def _is_plain(text: str) -> bool:
    return not (_MARKS.search(text) or "- " in text or "...." in text or _ITEM.match(text))


def _read(text: str, dialogue: Dialogue, asked: str = "") -> Document:
    outline, unread = Outline(dialogue), text
    for part in split_records(Traced.of(text)):
        if isinstance(part, list):
            dialogue.lines += part
        else:
            lines = laid_out(part)
            outline.write(read_blocks(lines))
            # Other spaces alone are no reason to call a line rewritten.
            unread = (
                lines.text if len(lines.text) == len(text) and "\n" not in lines.text else unread
            )
    if asked and dialogue.lines:
        dialogue.lines[0] = with_named_subject(asked, dialogue.lines[0])
    document = Document(text, dialogue.lines)
    return Document(text) if document.text in (text, unread) else document

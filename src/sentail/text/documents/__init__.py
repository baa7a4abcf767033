"""Reads documents as they come, and turns them into plain prose that points back into them.

`read_document` is for a source. `read_answer` is for what is checked against one: it also leaves
out what claims nothing, and completes a short answer from its question. Each language's words
for this are in its folder's `documents.txt`.

>>> read_document("Breakfast included: No").text
'Breakfast is not included.'
>>> read_answer("No.", question="Is the pool heated?").text
'The pool is not heated.'
"""

from sentail.text.documents.document import Document
from sentail.text.documents.reading import read_answer, read_document

__all__ = ["Document", "read_answer", "read_document"]

"""Finds the figures of a sentence (numbers, money, measures, times, dates) and compares them.

Each language's words for them are in its folder's `values.txt`.

>>> (stated,), (claimed,) = find_values("We close at 21:00."), find_values("It shuts at 9 pm.")
>>> compare(stated, claimed)
'supports'
"""

from sentail.text.values.comparing import Agreement, compare
from sentail.text.values.dates import YEARS
from sentail.text.values.finding import find_values
from sentail.text.values.value import Value

__all__ = ["YEARS", "Agreement", "Value", "compare", "find_values"]

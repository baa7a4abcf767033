import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentail.text.values import compare, find_values


def pairs(table):
    return [line.strip().split(" | ") for line in table.strip().splitlines()]


def agreement(stated, claimed):
    (first,), (second,) = find_values(stated), find_values(claimed)
    return compare(first, second)


SAME = """
9 pm | 21:00
.5 mg | 0.5 mg
over a million | more than 1,000,000
3-5 May 2024 | May 3 to 5, 2024
عام 2020 م | 2020
100 مليون و500 ألف | 100,500,000
%50 | 50%
9.30 p.m. | 21:30
12 am | midnight
half past six pm | 18:30
الساعة التاسعة والنصف مساءً | 21:30
3 March 2024 | 2024-03-03
March 3, 2024 | the 3rd of March 2024
Mar. 3rd, 2024 | 03/03/2024
25/12/2023 | 12/25/2023
٣ مارس ٢٠٢٤ | 3 آذار/مارس 2024
$1.2 million | 1,200,000 dollars
USD 5m | $5,000,000
$2.5B | 2.5 billion US dollars
€1.200,50 | 1,200.5 euros
50 cents | $0.50
-$5 | $-5
-5 | minus five
1 200 | one thousand two hundred
two hundred and five | 205
twenty-one | 21
two and a half million | 2,500,000
half a million | 500k
three quarters | 75%
twenty-first | 21st
2 hours | 120 minutes
2 hours and 30 minutes | 2.5 hours
half an hour | 30 minutes
within an hour | 60 minutes
a 30-day trial | 30 days
two years | 24 months
1.5 kg | 1500g
20°C | 20 degrees Celsius
50 basis points | 0.5 percentage points
$2 to $3 million | between 2 and 3 million dollars
10-20% | 10% to 20%
at least 18 | 18 or older
خمسة وعشرون | 25
ثلاثة آلاف وخمسمئة | ٣٥٠٠
ألف وتسعمئة وأربعة وثمانون | 1984
خمسة عشر | 15
مليون ونصف | 1.5 مليون
ساعتين | 120 دقيقة
بـ٢٫٥ مليار دولار | $2.5bn
عشرون بالمئة | 20٪
بين 3 و5 أيام | 3-5 أيام
"""
NARROWER = """
3 March 2024 | March 2024
3 March 2024 | in 2024
$1,234,567 | $1.2 million
52 | more than 50
48 | about 50
more than 80 | more than 50
350 | hundreds
50 ريالا سعوديا | 50 ريالا
$10 | 10
1994 | the 1990s
3 business days | 3 days
"""
CONFLICTING = """
9 pm | 9 am
-5 | 5
3-5 May | 3-7 May
$1.2 million | €1.2 million
$1.2 million | $1.2 billion
2 hours | 2 minutes
5 km | 5 miles
20°C | 20°F
3 March 2024 | 3 May 2024
March 2024 | 2023
more than 50 | fewer than 50
more than 50 | 40
3-5 days | 3-7 days
second | 3rd
version 3.10 | version 3.1
أكثر من 50 | أقل من 50
"""
UNSETTLED = """
up to 23 kg | up to 32 kg
up to 20% | 20%
3-5 days | 4 days
03/04/2024 | 3 April 2024
9:30 | 9:30 pm
30 days | 1 month
"""


@pytest.mark.parametrize(("first", "second"), pairs(SAME))
def test_spellings_of_one_value_support_each_other(first, second):
    assert agreement(first, second) == agreement(second, first) == "supports"


@pytest.mark.parametrize(("narrow", "wide"), pairs(NARROWER))
def test_a_narrower_value_supports_a_wider_one_but_not_the_reverse(narrow, wide):
    assert agreement(narrow, wide) == "supports"
    assert agreement(wide, narrow) != "supports"


@pytest.mark.parametrize(("first", "second"), pairs(CONFLICTING))
def test_values_that_cannot_both_hold_conflict(first, second):
    assert agreement(first, second) == agreement(second, first) == "conflicts"


@pytest.mark.parametrize(("stated", "claimed"), pairs(UNSETTLED))
def test_a_value_that_may_or_may_not_follow_is_unsettled(stated, claimed):
    assert agreement(stated, claimed) == "unsettled"


def test_a_price_and_a_date_are_unrelated():
    assert agreement("$5", "5 May") == agreement("5%", "5 kg") == "unrelated"


@pytest.mark.parametrize(
    ("sentence", "figures"),
    [
        ("I am sure that May may march to the one I like.", []),
        ("COVID-19 grounded the A320 last quarter.", []),
        ("لست في البيت يوم الاثنين", []),
        ("It costs $10 a month.", ["$10"]),
        ("Sales rose 5% to $7 million.", ["5%", "$7 million"]),
        ("It grew from 5 to 7.", ["5", "7"]),
        ("The Pro plan ($20) is open 9-5 pm.", ["$20", "9", "5 pm"]),
        ("It is open 9am-5pm.", ["9am", "5pm"]),
        ("In May 20% left.", ["May", "20%"]),
    ],
)
def test_what_counts_as_a_figure(sentence, figures):
    assert [sentence[value.start : value.end] for value in find_values(sentence)] == figures


PARTS = "1 20 2024 3.5 9:30 ٣ - $ % ( ) / , . a one half and to May pm million hours و ألف about"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*PARTS.split(), *" " * 12])).map("".join))
def test_figures_lie_in_order_and_support_themselves(sentence):
    end = 0
    for value in find_values(sentence):
        assert end <= value.start < value.end <= len(sentence)
        assert compare(value, value) == "supports"
        end = value.end

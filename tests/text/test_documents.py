# ruff: noqa: E501  A case reads best on one line.
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentail.text.documents import read_answer, read_document


def cases(table):
    lines = table.strip().splitlines()
    return [line.replace("⏎", "\n").split("  =>  ") for line in lines]


SOURCES = r"""
The **Basic** plan has `SSO` and a [_free_ trial](https://example.org/a_b).  =>  The Basic plan has SSO and a free trial.
> Fish &amp; chips cost \$5.  =>  Fish & chips cost $5.
It opened in 1994 [1][2], [3-5].  =>  It opened in 1994.
It floods[^1]【4†source】 (Source: city report).  =>  It floods.
It has 40 rooms² of 20 m².  =>  It has 40 rooms of 20 m².
It works (Moss et al., 2021).  =>  It works.
The commit-⏎tee is well-⏎known for pre-⏎and post-war inflam- mation.  =>  The committee is well-known for pre- and post-war inflammation.
The clinic is not⏎ISO certified.  =>  The clinic is not ISO certified.
الضمان لا⏎يشمل أضرار المياه  =>  الضمان لا يشمل أضرار المياه
The policy excludes:⏎- floods⏎⏎The policy covers the following:⏎1. fire  =>  The policy excludes floods.⏎The policy covers fire.
Banned items⏎• knives⏎• alcohol  =>  knives are banned.⏎alcohol is banned.
## What's not included⏎⏎Dinner⏎  =>  What's not included⏎Dinner is not included.
Not included:⏎Dinner⏎Drinks  =>  Dinner is not included.⏎Drinks are not included.
Myths⏎-----⏎- The vaccine causes flu.  =>  Myths: The vaccine causes flu.
- Paris⏎  - Not included:⏎    - dinner  =>  Paris: dinner is not included.
## Pro plan⏎- Storage: 1 TB⏎- Backups: No⏎- SSO⏎- Costs $9  =>  The Storage of Pro plan is 1 TB.⏎Pro plan has no Backups.⏎Pro plan has SSO.⏎Pro plan Costs $9.
{"name": "Go", "price_usd": 39}  =>  name is Go.⏎Go costs 39 usd.
| | Free |⏎|-|-|⏎| Projects | 3 |  =>  Free has 3 Projects.
Do you ship? No.  =>  We do not ship.
Ada: Will I get it?⏎Bo: No.  =>  Ada: Will Ada get it?⏎Bo: Ada will not get it.
لا يشمل العرض:⏎- العشاء  =>  لا يشمل العرض العشاء.
| Plan | Price | Support |⏎|---|--:|---|⏎| **Basic** | $10 | No |  =>  Basic Plan costs $10.⏎Basic Plan has no Support.
| Feature | Basic | Pro |⏎|-|-|-|⏎| Backups included | ✗ | ✓ |  =>  Basic: Backups are not included.⏎Pro: Backups are included.
Items that cannot be returned:⏎(a) gift cards; and⏎(b) swimwear.  =>  gift cards cannot be returned.⏎swimwear cannot be returned.
What we do not cover⏎Theft  =>  we do not cover Theft.
The plan includes:⏎- **SSO**: on request⏎- Backups: No  =>  The plan includes SSO.⏎SSO is on request.⏎The plan includes: There is no Backups.
<h3>Not included</h3><ul><li>Dinner </li></ul><p>It costs <b>$5</b>.</p>  =>  Dinner is not included.⏎It costs $5.
<table><tr><th>Room</th><th>Balcony</th></tr>⏎<tr><td>Single</td><td>No</td></tr></table>  =>  Single Room has no Balcony.
It costs ~~$20~~ $10.  =>  It costs $10.
parking:⏎  available: no  =>  parking: not available.
Breakfast included? No  =>  Breakfast is not included.
Pets allowed: 0  =>  Pets are not allowed.
{"excluded": ["dinner"]}  =>  dinner is excluded.
Q1. Is there a fee?⏎A1. Not yet.  =>  There is no fee.
Is shipping refunded? Only if it is faulty.  =>  Shipping is refunded Only if it is faulty.
هل وافق المجلس؟ لا.  =>  ما وافق المجلس.
Breakfast included :  No 🙁  =>  Breakfast is not included.
Breakfast included：No  =>  Breakfast is not included.
Breakfast included:⏎No  =>  Breakfast is not included.
Breakfast included ...... No  =>  Breakfast is not included.
| Breakfast included | No |  =>  Breakfast is not included.
Breakfast is included in the standard room rate: no.  =>  Breakfast is not included in the standard room rate.
Allowed: cats. Not allowed: dogs.  =>  cats are allowed.⏎dogs are not allowed.
Not included: - dinner - drinks  =>  dinner is not included.⏎drinks are not included.
Hello. ## Rooms | Room | Price | |---|---| | Single | $80 | Bye.  =>  Hello.⏎Rooms: Single Room costs $80.⏎Bye.
| Room | Price |⏎⏎|-|-|⏎⏎| Single | $80 |  =>  Single Room costs $80.
Breakfast included: No  =>  Breakfast is not included.
Parking: no, Smoking allowed - yes  =>  There is no Parking.⏎Smoking is allowed.
Pets allowed: No, except guide dogs.  =>  Pets are not allowed, except guide dogs.
Price: $10  =>  Price is $10.
❌ Free cancellation  =>  There is no Free cancellation.
التدخين مسموح: لا  =>  التدخين غير مسموح.
{"pets_allowed": false, "hasPool": true, "floors": null}  =>  pets are not allowed.⏎There is Pool.
[{"name": "Caf\u00e9 Sol", "price": 9.5, "refundable": false}]  =>  name is Café Sol.⏎Café Sol costs 9.5.⏎Café Sol is not refundable.
Q: Are dogs allowed? A: No.  =>  Dogs are not allowed.
Q: Can I bring a dog?⏎A: Yes, if it is small.  =>  You can bring a dog if it is small.
### Does the return policy cover sale items?⏎⏎No. They are final.  =>  The return policy does not cover sale items. They are final.
هل تشمل الباقة التجوال؟ لا.  =>  لا تشمل الباقة التجوال.
Nora: I'll send my report.⏎Sam: Tom broke it.  =>  Nora will send Nora's report.⏎Sam: Tom broke it.
Doctor: Are you insured?⏎Ada: No.  =>  Doctor: Are you insured?⏎Ada is not insured.
Ann: Yes, I can. Bob: Maybe. Bob: I left.  =>  Ann: Yes, Ann can.⏎Bob: Maybe.⏎Bob left.
"""
ANSWERS = """
Sure! According to the provided context, it opens at nine. I hope this helps!  =>  it opens at nine.
## Pricing⏎Here are the key points:⏎- The plan costs $10.⏎⏎Sources:⏎- prices.pdf  =>  The plan costs $10.
## Refunds take 60 days⏎Ask us.  =>  Refunds take 60 days⏎Ask us.
It is open. If you have any other questions, feel free to ask!  =>  It is open.
بالتأكيد! وفقاً للسياق، يفتح المتحف يوم الجمعة. أتمنى أن يفيدك هذا.  =>  يفتح المتحف يوم الجمعة.
Sure! Here's what is not included:⏎- dinner  =>  dinner is not included.
The plan costs $99 and has these benefits:⏎- It is fast.  =>  The plan costs $99 and has these benefits⏎It is fast.
- **Flexibility**: You can cancel at any time.⏎- **Pro plan**: The price is $20.  =>  You can cancel at any time.⏎Pro plan: The price is $20.
There are several ways to pay:⏎- You can use a card.  =>  You can use a card.
I hope this helps!  =>  I hope this helps!
"""
SHORT_ANSWERS = """
Is breakfast included?  =>  No  =>  Breakfast is not included.
Does the plan include roaming?  =>  Yes, it does.  =>  The plan includes roaming.
Is breakfast included?  =>  Yes, it is served at 7.  =>  Breakfast is included. it is served at 7.
Can I bring a dog?  =>  No, pets are not allowed.  =>  pets are not allowed.
Is there a pool?  =>  No pets are allowed.  =>  No pets are allowed.
When does it open?  =>  9 am  =>  It opens at 9 am.
When was the bridge built?  =>  1994.  =>  The bridge was built in 1994.
Which cities have a port?  =>  - Oslo⏎- Riga  =>  Oslo have a port.⏎Riga have a port.
What does it include?  =>  Great question! It includes:⏎- SSO  =>  It includes SSO.
What's the price?  =>  Sure! $20.  =>  The price is $20.
Is it safe?  =>  No, not for children.  =>  It is not safe for children.
Is breakfast included?  =>  No, you do not need a voucher.  =>  Breakfast is not included. you do not need a voucher.
Who will step down?  =>  Dana Wu  =>  Dana Wu will step down.
Who founded Acme?  =>  Alice Moss  =>  Alice Moss founded Acme.
How many rooms does the hotel have?  =>  40  =>  The hotel has 40 rooms.
How much does the Pro plan cost?  =>  **$20** a month [1]  =>  The Pro plan costs $20 a month.
Where is the head office?  =>  Paris  =>  The head office is in Paris.
What is the capital of Peru?  =>  The capital is Lima.  =>  The capital is Lima.
ما هي عاصمة أستراليا؟  =>  كانبرا  =>  عاصمة أستراليا كانبرا.
هل الشحن مجاني؟  =>  نعم، الشحن مجاني.  =>  الشحن مجاني.
هل الإفطار مشمول؟  =>  لا  =>  الإفطار غير مشمول.
"""


@pytest.mark.parametrize(("source", "prose"), cases(SOURCES))
def test_a_source_reads_as_prose(source, prose):
    assert read_document(source).text == prose


@pytest.mark.parametrize(
    ("old", "new"), [("\n", "\r\n"), ("\n", "\n\u200f"), (" ", "\xa0"), ("- ", "-\t")]
)
def test_other_spaces_and_line_ends_change_nothing(old, new):
    source = "## Not included\n- airport transfers\n\nPets allowed: No"
    assert read_document(source.replace(old, new)).text == read_document(source).text


@pytest.mark.parametrize(("answer", "claims"), cases(ANSWERS))
def test_an_answer_keeps_only_what_it_claims(answer, claims):
    assert read_answer(answer).text == claims


@pytest.mark.parametrize(("question", "answer", "claims"), cases(SHORT_ANSWERS))
def test_a_question_completes_a_short_answer(question, answer, claims):
    assert read_answer(answer, question).text == claims


@pytest.mark.parametrize(
    "prose",
    [
        "The museum opens at nine, and it is well-known.",
        "He said: no.",
        "It was great - but 2 * 3 is not 5 (or so I hear).",
        "Syria: talks have ended",
        "Note: I was late.",
        "Is it not safe? No.",
        "Who knows? The shop was shut.",
        "لا يوجد مسبح\nالموقف مجاني",
    ],
)
def test_ordinary_prose_is_the_very_same_string(prose):
    document = read_document(prose)
    assert document.text is prose
    assert document.span(3, 9) == (3, 9)


@pytest.mark.parametrize(
    ("source", "part", "original"),
    [
        ("A **big** [red](http://a.b/red) red bus [1] left.", "red bus", "red bus"),
        ("The commit-\ntee met.", "committee", "commit-\ntee"),
        ("Not included:\n- dinner", "dinner is not included.", "dinner"),
        ("Hi.\nPets allowed: No", "Pets are not allowed.", "Pets allowed: No"),
        ("Hi. Is it free? No.", "It is not free.", "Is it free? No."),
        ("|Plan|Price|\n|-|-|\n|Pro|$20|", "Pro Plan", "$20"),
        ("|Plan|SSO|\n|-|-|\n|Pro|No|", "no SSO", "No"),
    ],
)
def test_offsets_point_into_the_original(source, part, original):
    document = read_document(source)
    start = document.text.index(part)
    assert source[slice(*document.span(start, start + len(part)))] == original


@pytest.mark.parametrize(
    "source",
    ["Not included:\n- tea\n- dinner", "|Plan|Price|\n|-|-|\n|Pro|$20", "Is it free?\nNo."],
)
def test_evidence_starts_at_its_heading_or_question(source):
    document = read_document(f"Hello.\n\n{source}")
    last_line = document.text.rindex("\n") + 1, len(document.text)
    assert document.original[slice(*document.span(*last_line, context=True))] == source


PARTS = [
    *["\n", "\n", "\n\n", " ", " ", "- ", "  - ", "# ", "**", "|", "|---|", "\t", ": ", "?", ". "],
    *["[1]", "(", "{", "}", '"a"', "-", "Is", "it", "Yes", "No", "included", "I", "Q", "What"],
    *["هل", "لا", "؟", "5", "✓ ", "Sure", ",", "&amp;", "ـ", "İ"],
]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PARTS), min_size=3).map("".join), st.sampled_from(["", "Is it?"]))
def test_every_line_of_any_text_points_into_it(text, question):
    for document in (read_document(text), read_answer(text, question)):
        start = 0
        for line in document.text.split("\n"):
            first, last = document.span(start, start + len(line))
            assert 0 <= first <= last <= len(text)
            assert first < last or not line
            start += len(line) + 1

"""Survey exports: their headers, their several answers, and the cells that give none."""

from pathlib import Path

import polars as pl
import pytest

from sentail import SentailError
from sentail.tables.answers import is_unanswered
from sentail.tables.columns import find_column

FILES = Path(__file__).parents[1] / "cli" / "files"


@pytest.mark.parametrize(
    "content",
    [
        "StartDate,ResponseId,Q2\nStart Date,Response ID,Comments\n1/3/25,R_1,a\n1/4/25,R_2,b",
        "Respondent ID,Rate us,,Why?\n,Food,Service,\n1,Fine,Poor,a\n2,Poor,Fine,b",
        "Rate us, , ID, Why?\nFood, Service, , Open-Ended Response\n5, 4, 1,a\n1, 2, 2,b",
        "Respondent ID,Liked?,Why?\n,Response,Open-Ended Response\n1,Yes,a\n2,No,b",
        "Timestamp,Tell us what you thought.\n2025/01/03 1:00:00 PM GMT+3,a\n1/4/2025 9:00 AM,b",
        ",kind,verbatim\n0,feedback,a\n1,praise,b",
        "kind,channel,verbatim\npraise,phone,a\nfeedback,text,b",
        "id,stars,verbatim\n,5,a\n2,4,b",
        ",age,verbatim\nr1,,a\nr2,30,b",
        "name,verbatim\n,a\nAnn,b",
    ],
)
def test_the_header_rows_are_told_from_the_answers(read, content):
    assert read("a.csv", content)[:, -1].to_list() == ["a", "b"]


@pytest.mark.parametrize("name", ["qualtrics.csv", "surveymonkey.csv"])
def test_joined_exports_bring_all_their_header_rows(read, name):
    assert read("a.csv", (FILES / name).read_text() * 2).height == 4


@pytest.mark.parametrize("second", ["Text,ID,day", "day,id,text", "text,id", '\ufeff"text",id,n'])
def test_a_second_header_in_another_order_is_named(read, small_blocks, second):
    with pytest.raises(SentailError, match="Line 62 "):
        read("a.csv", "id,text,day\n" + '1,"two\nlines",Monday\n' * 30 + f"{second}\nbad,2,x\n")


@pytest.mark.parametrize(
    ("columns", "found"),
    [
        ({"comments": [3, 4], "body": ["Good", "Bad"]}, "body"),
        ({"text": ["1,200", "N/A"], "review": ["Good", "10"]}, "review"),
        ({"Would you return?": ["Very likely"] * 2, "Feedback": ["Good", "Bad"]}, "Feedback"),
        ({"id": ["1", "2"], "Any comments": ["Good", "Bad"]}, "Any comments"),
    ],
)
def test_the_text_column_is_found_by_its_name_and_cells(columns, found):
    assert find_column(pl.DataFrame(columns), "text") == found


@pytest.mark.parametrize(
    "columns",
    [
        {"name": ["A", "B"], "reviews": ["120", "33"]},
        {"score": [1.5, 2.0]},
        {"Likes": ["Nice staff", "The view"], "Additional feedback": ["None", "Too dear"]},
        {"ما الذي أعجبك؟": ["الخدمة ممتازة", "الموقع جميل"], "تعليقات": ["لا يوجد", "غالي"]},
    ],
)
def test_numbers_and_one_answer_of_several_are_not_taken(columns):
    with pytest.raises(SentailError, match="--text-column"):
        find_column(pl.DataFrame(columns), "text")


def test_what_gives_no_answer():
    none = ["", " ", "--", "—", "...", "?", "n.a.", "(none)", "NO  COMMENT!", "لايوجد", "لَا شَيْء."]
    some = ["No", "None better", "Nothing works", "-_-", ":/", "0", "👍", "لا يوجد اهتمام"]
    texts = pl.Series(none + some)
    assert texts.filter(is_unanswered(texts)).to_list() == none

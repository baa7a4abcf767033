"""The routes that change the project, and those that answer as a person types."""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from sentail.lexicon.aspects.catalogue import as_themes
from sentail.report.cards import marked
from sentail.report.claims import pair_card
from sentail.report.wording import Wording, shortened
from sentail.scored import score_cell
from sentail.service import limits
from sentail.service.bodies import Sentiment
from sentail.service.refusals import RefusalError, body_of, chunks_of
from sentail.service.workbench import uploads
from sentail.service.workbench.corrections import corrected_lexicon
from sentail.service.workbench.exploring import changed_rows
from sentail.service.workbench.pages import Id
from sentail.service.workbench.project import Correction
from sentail.service.workbench.rendering import page
from sentail.service.workbench.results import Workbench
from sentail.service.workbench.wording import wording_for
from sentail.tables.options import ReadOptions
from sentail.tables.themes import split_terms

_Name = Annotated[str, Field(max_length=limits.TERM_CHARACTERS)]


class Typed(BaseModel):
    text: str = Field(max_length=limits.TYPED_CHARACTERS)
    answer: str = Field(default="", max_length=limits.TYPED_CHARACTERS)


class Upload(BaseModel):
    name: str = Field(min_length=1)  # only shown: it names nothing on this machine
    sheet: str = ""
    encoding: str = ""
    delimiter: str = ""
    header: Literal["", "yes", "no"] = ""


class Choice(BaseModel):
    column: str


class Label(BaseModel):
    place: int = Field(ge=0, lt=uploads.LARGEST_SAMPLE)
    label: Sentiment | Literal["skipped", ""]  # "" takes it back


class WordFix(BaseModel):
    word: _Name
    polarity: float = Field(ge=-1, le=1)


class RowFix(BaseModel):
    row: int = Field(ge=0)
    label: Sentiment


class ThemeFix(BaseModel):
    theme: _Name = ""  # the one to replace, if any
    name: _Name = ""  # with none, it is removed
    terms: str = Field(default="", max_length=limits.TYPED_CHARACTERS)


def _body(kind: type[BaseModel]) -> Any:
    async def read(request: Request) -> BaseModel:
        return await body_of(request, kind)

    return Depends(read)


def add_typing(router: APIRouter, bench: Workbench) -> None:
    @router.post("/typed/feeling")
    def feeling(request: Request, body: Annotated[Typed, _body(Typed)]) -> Response:
        lexicon = bench.lexicon()
        found = score_cell(lexicon, body.text) if body.text.strip() else None
        about = lexicon.aspects(body.text, bench.models.themes)["theme", "sentiment"]
        shown, themes = marked(lexicon, body.text), about.unique(maintain_order=True).rows()
        return page(request, "feeling", score=found, passage=shown, themes=themes)

    @router.post("/typed/claims")
    def claims(request: Request, body: Annotated[Typed, _body(Typed)]) -> Response:
        checker, card = bench.models.checker, None
        if body.text.strip() and body.answer.strip():
            row = checker.check_many([body.text], [body.answer]).row(0, named=True)
            row |= {"row": 0, "outcome": row["verdict"], "text": body.text}
            wording = Wording(wording_for(request).code)
            card = pair_card(row | {"hypothesis": body.answer}, checker, {}, wording)
        return page(request, "claims", card=card)


def add_actions(router: APIRouter, bench: Workbench) -> None:
    project, models = bench.project, bench.models

    @router.post("/files")
    async def upload(request: Request, given: Annotated[Upload, Query()]) -> dict[str, Any]:
        header = given.header == "yes" if given.header else None
        how = ReadOptions(
            given.encoding or None, given.sheet or None, given.delimiter or None, header
        )
        suffix = re.search(r"(\.[A-Za-z]{1,8}){0,2}\Z", given.name)
        with TemporaryDirectory() as folder:
            path = Path(folder) / f"upload{suffix[0] if suffix else ''}"
            with path.open("wb") as file:
                async for chunk in chunks_of(request, limits.UPLOAD_BYTES):
                    file.write(chunk)
            name = shortened(given.name, 200)
            added, column = await run_in_threadpool(uploads.add_upload, project, path, name, how)
        return {"file": added, "column": column}

    @router.post("/files/{file}/analyses")
    def analyse(file: Id, body: Annotated[Choice, _body(Choice)]) -> dict[str, int]:
        added = uploads.add_analysis(project, models.lexicon, file, body.column, models.themes)
        return {"analysis": added}

    @router.post("/files/{file}/removal")
    def remove(file: Id) -> dict[str, Any]:
        project.remove_file(file)
        bench.forget()
        return {}

    @router.post("/analyses/{analysis}/labels")
    def label(analysis: Id, body: Annotated[Label, _body(Label)]) -> dict[str, Any]:
        project.set_label(analysis, body.place, body.label or None)
        return {}

    def correct(request: Request, analysis: int, kind: str, subject: str, value: object) -> object:
        before = bench.results(analysis)
        new = Correction(0, kind, subject, json.dumps(value))
        corrected_lexicon(models.lexicon, (*before.corrections, new))  # raises, before it is kept
        added = project.add_correction(new)
        changed = len(changed_rows(before, bench.results(analysis)))
        message = wording_for(request)("saved", n=changed)
        return {"correction": added, "changed": changed, "message": message}

    @router.post("/analyses/{analysis}/corrections/word")
    def word(request: Request, analysis: Id, body: Annotated[WordFix, _body(WordFix)]) -> object:
        return correct(
            request, analysis, "word", " ".join(body.word.lower().split()), body.polarity
        )

    @router.post("/analyses/{analysis}/corrections/row")
    def row(request: Request, analysis: Id, body: Annotated[RowFix, _body(RowFix)]) -> object:
        texts = bench.dataset(analysis).texts
        if body.row >= len(texts) or not texts[body.row]:
            raise RefusalError(422, "That row has no text to correct.", "row")
        return correct(request, analysis, "row", texts[body.row], body.label)

    @router.post("/analyses/{analysis}/corrections/theme")
    def theme(request: Request, analysis: Id, body: Annotated[ThemeFix, _body(ThemeFix)]) -> object:
        name, terms = body.name.strip(), split_terms(body.terms)
        if name == wording_for(request).theme(body.theme):  # it was only shown translated
            name = body.theme
        if name or not body.theme:
            as_themes({name: terms})  # raises, before it is kept
        if name != body.theme and name in bench.results(analysis).theme_table["theme"]:
            raise RefusalError(422, wording_for(request)("theme exists", name=name), "name")
        return correct(request, analysis, "theme", body.theme or name, [name, terms])

    @router.post("/corrections/{correction}/undo")
    def undo(request: Request, correction: Id) -> dict[str, str]:
        project.remove_correction(correction)
        return {"message": wording_for(request)("undone")}

"""The routes that show something. Each filter and screen has an address of its own."""

import json
from pathlib import PurePath
from typing import Annotated
from urllib.parse import quote

import polars as pl
from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.responses import FileResponse

from sentail.lexicon.model import LABELS
from sentail.report import pair_report
from sentail.service.refusals import RefusalError
from sentail.service.workbench import downloads, uploads
from sentail.service.workbench.exploring import Filters, explore
from sentail.service.workbench.rendering import PRIVATE, STATIC, framed, page
from sentail.service.workbench.results import Workbench
from sentail.service.workbench.sampling import GOAL, Sample
from sentail.service.workbench.wording import wording_for
from sentail.tables.pairs import holds_pairs
from sentail.text.routing import right_to_left

Id = Annotated[int, Path(ge=0, lt=2**63)]


def add_pages(router: APIRouter, bench: Workbench) -> None:
    project = bench.project

    def sample_of(analysis: int) -> Sample:
        return Sample(bench.dataset(analysis), project.sample(analysis))

    def screen(request: Request, name: str, analysis: int, /, **context: object) -> Response:
        shared = {"analysis": project.analysis(analysis), "corrections": project.corrections()}
        return page(request, name, **shared, **context)

    @router.get("/")
    def home(request: Request) -> Response:
        if not request.scope["is_admitted"]:
            return page(request, "sign-in", 401)
        return page(request, "home", files=project.files(), analyses=project.analyses())

    @router.get("/static/{name}")
    def static(name: str) -> Response:
        if name not in STATIC:
            raise RefusalError(404, "Not Found.")
        return FileResponse(STATIC[name], headers=PRIVATE | {"Cache-Control": "max-age=60"})

    @router.get("/files/{file}")
    def choose_column(request: Request, file: Id) -> Response:
        name, rows = uploads.rows_of(project, file)
        columns, has_pairs = uploads.text_columns(rows), holds_pairs(rows)
        return page(request, "columns", file=file, name=name, columns=columns, has_pairs=has_pairs)

    @router.get("/files/{file}/claims")
    def report_on_pairs(request: Request, file: Id) -> Response:
        name, rows = uploads.rows_of(project, file)
        lang = wording_for(request).code
        return framed(pair_report(rows, bench.models.checker, title=name, page_lang=lang))

    @router.get("/analyses/{analysis}/explore")
    def explore_rows(
        request: Request, analysis: Id, filters: Annotated[Filters, Query()]
    ) -> Response:
        results = bench.results(analysis)
        cause = next((one for one in results.corrections if one.id == filters.changed), None)
        found = explore(results, filters, bench.results(analysis, cause.id) if cause else None)
        notes, dataset = json.loads(results.dataset.analysis.notes), results.dataset
        context = {
            "filters": filters,
            "cause": cause,
            "notes": notes,
            "groupings": dataset.groupings,
        }
        return screen(request, "explore", analysis, **context, **found)

    @router.get("/analyses/{analysis}/label")
    def label(request: Request, analysis: Id) -> Response:
        sample, corrections = sample_of(analysis), project.corrections()
        outcomes = bench.results(analysis).table["outcome"]
        counted = outcomes.filter(outcomes.is_in(LABELS))
        is_corrected = any(one.kind != "theme" for one in corrections)
        shares = sample.shares()
        return screen(
            request,
            "label",
            analysis,
            sample=sample,
            goal=min(GOAL, sample.size),
            direction="rtl" if right_to_left([sample.text or ""])[0] else "auto",
            counted={label: (counted == label).mean() or 0 for label in LABELS},
            shares={} if shares is None else shares.rows_by_key("label", named=True, unique=True),
            accuracy=sample.accuracy(),
            corrected_accuracy=sample.accuracy(corrections) if is_corrected else None,
        )

    @router.get("/analyses/{analysis}/corrections")
    def list_corrections(request: Request, analysis: Id) -> Response:
        return screen(request, "corrections", analysis)

    @router.get("/analyses/{analysis}/report")
    def report(request: Request, analysis: Id, by: str = "") -> Response:
        dataset = bench.dataset(analysis)
        others = dataset.rows.drop(dataset.analysis.text_column).schema.items()
        columns = [name for name, kind in others if not kind.is_nested() and kind != pl.Binary]
        return screen(request, "report", analysis, columns=columns, by=by)

    @router.get("/analyses/{analysis}/report.html")
    def report_itself(request: Request, analysis: Id, by: str = "") -> Response:
        results, lang = bench.results(analysis), wording_for(request).code
        return framed(downloads.report_of(results, sample_of(analysis), by, lang))

    @router.get("/analyses/{analysis}/downloads")
    def list_downloads(request: Request, analysis: Id) -> Response:
        return screen(request, "downloads", analysis)

    @router.get("/analyses/{analysis}/downloads/{name}")
    def download(request: Request, analysis: Id, name: str, by: str = "") -> Response:
        if name not in downloads.DOWNLOADS:
            raise RefusalError(404, "Not Found.")
        results = bench.results(analysis)
        body = downloads.download(name, results, sample_of(analysis), by, wording_for(request).code)
        if name.startswith(("scored", "report")):  # the other two serve any file
            name = f"{PurePath(results.dataset.analysis.name).stem}-{name}"
        saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, '')}"}
        return Response(body, headers=PRIVATE | saved_as, media_type="application/octet-stream")

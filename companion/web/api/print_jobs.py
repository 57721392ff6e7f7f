"""What the printing routes share: the press, and an Order's answer as a PDF, a job or a page."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from flask import Response, current_app, request

from companion.app.photos import photos
from companion.engine.errors import Busy, Missing
from companion.engine.messages import msg
from companion.languages import render
from companion.printing.jobs import Job, PdfMaker
from companion.printing.layout.blocks import PhotoBlock
from companion.printing.orders import LONG, OF_SHEETS, Order, PrintedSetup, tent
from companion.printing.players import with_players
from companion.web.http.access import join_url, visitor
from companion.web.http.addresses import address
from companion.web.http.callers import caller
from companion.web.http.json_bodies import json_response
from companion.web.http.print_habits import asked_paper
from companion.web.http.services import services, spend

_LONG_AT_ONCE = 4


@dataclass(frozen=True)
class Printing:
    press: PdfMaker | None
    desks: threading.Semaphore = field(default_factory=lambda: threading.BoundedSemaphore(_LONG_AT_ONCE))


def printing() -> Printing:
    found: Printing = current_app.extensions["printing"]
    return found


def press() -> PdfMaker:
    if (found := printing().press) is None:
        raise Missing(msg("This copy of the app makes no PDFs. Choose “Print from browser”, which can also save one."))
    return found


def _spend() -> None:
    spend("printables", services().settings.limits.pdfs_per_minute)


@contextmanager
def desk(printable: str) -> Iterator[None]:
    """Rolling a deck or laying out a booklet or a kit keeps a thread busy for a while, so only a few may at once."""
    if printable not in LONG:
        yield
        return
    _spend()
    if not printing().desks.acquire(blocking=False):
        raise Busy(msg("Other decks, booklets and kits are being laid out. Try again in a moment."))
    try:
        yield
    finally:
        printing().desks.release()


def start(order: Order) -> Job:
    if job := press().find(order):
        return job
    _spend()
    return press().submit(order)


def job_response(job: Job, status: int = 200) -> Response:
    url = address(f"/api/v1/prints/{job.id}")
    described = {"id": job.id, "state": job.state, "done": job.done, "total": job.total}
    return json_response(
        {**described, "message": render(job.fault or job.note), "url": url, "pdf_url": f"{url}/pdf"}, status
    )


def pdf_response(job: Job) -> Response:
    # An installed app has no Back, Share or Print for a PDF that it shows, so our own links ask for a download.
    way = "attachment" if "download" in request.args else "inline"
    headers = {"Content-Disposition": f'{way}; filename="{job.filename}"'}
    return Response(press().wait(job), mimetype="application/pdf", headers=headers)


def answer(order: Order) -> Response:
    """The PDF; or at once its job, for a page that shows progress."""
    job = start(order)
    return job_response(job, 202) if "respond-async" in request.headers.get("Prefer", "") else pdf_response(job)


def with_photos(order: Order) -> Order:
    """A sheet has those of the caller's shelf."""

    def block(photo: photos.Photo) -> PhotoBlock:
        picture = photos.picture_of(caller(), photo)
        return PhotoBlock(photo.id, picture.data, picture.width, picture.height)

    def illustrated(entry: PrintedSetup) -> PrintedSetup:
        found = photos.by_step(caller(), entry.setup)
        return replace(entry, photos={number: [block(each.photo) for each in found[number]] for number in found})

    return replace(order, entries=tuple(map(illustrated, order.entries))) if order.printable in OF_SHEETS else order


def tent_order(table_id: str) -> Order:
    stored = visitor(table_id).stored
    playing = services().playing(stored.table.code)
    setup = with_players(playing.game, playing.setup, stored.table.players)
    return tent(setup, join_url(stored), asked_paper())

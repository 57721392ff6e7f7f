"""The page that searches a setup's rules. It works with no JavaScript."""

from flask import Blueprint, render_template, request

from companion import languages
from companion.app.search import search
from companion.web.http.services import services

blueprint = Blueprint("rules", __name__)


@blueprint.get("/s/<code>/rules")
def rules(code: str) -> str:
    game, setup = services().catalog.open(code)
    question = request.args.get("q", "")[: search.LONGEST_QUESTION].strip()
    book = search.rulebook(services(), code, languages.current())
    found = book.answers(question)
    return render_template(
        "setup/rules.html",
        game=game,
        setup=setup,
        reader=book.language.code,
        question=question,
        found=found,
        topics=search.by_topic(found),
        left_in_the_box=book.left_in_the_box,
        vocabulary=book.vocabulary,
    )

"""Prints the rules search's first three answers to each question in a file: `python -m benchmarks.questions FILE`.

A line is a question, or a setup code, a | and a question.
"""

import argparse
import tempfile
from pathlib import Path

from companion import languages
from companion.app.search.search import rulebook
from companion.web.http.services import services
from tests.support.apps import app_on


def show(code, question, language):
    said = language.render
    print(f"\n{question}  ({code})")
    for place, each in enumerate(rulebook(services(), code, language).answers(question)[:3], 1):
        topic = said(each.topic) + (", not in this game" if each.bearing == "absent" else "")
        print(f"  {place}. {said(each.title)} [{topic}]: {' / '.join(map(said, each.lines))}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--setup", help="the code for lines that have none (default: Spirit Island's default setup)")
    parser.add_argument("--lang", default="en", help="the language of the questions and the answers")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, app_on(Path(folder)) as app, app.test_request_context():
        usual = given.setup or services().catalog.game("spirit-island").setup({}).code
        for line in given.file.read_text(encoding="utf-8-sig").splitlines():
            code, _, question = (part.strip() for part in line.rpartition("|"))
            if question:
                show(code or usual, question, languages.find(given.lang))


if __name__ == "__main__":
    main()

"""Pages and a table's sheets pass the audit in German, whose words are longest. EVERY_LANGUAGE=1 tries the others."""

import pytest

from companion import languages
from companion.engine.messages import msg, pmsg
from tests.support.audit import faults_of
from tests.support.browser import INSECURE_HOST
from tests.support.sitting import GAMES
from tests.support.wording import EVERY_LANGUAGE, SHIPPED

pytestmark = pytest.mark.parametrize("code", SHIPPED if EVERY_LANGUAGE else ["de"])
_SHELF = ("", "/games", "/tonight", "/plays/new", "/results", "/progress", "/import", "/content", "/lessons")


@pytest.fixture
def player(phone, code):
    return phone(host=INSECURE_HOST, locale=code)


def test_pages(player, server, code):
    paths = ["/", "/language", *(f"/shelf{page}" for page in (_SHELF if EVERY_LANGUAGE else _SHELF[:1]))]
    for game in GAMES if EVERY_LANGUAGE else ["spirit-island"]:
        paths += (f"/g/{game}", f"/s/{server.code(game)}")
    paths.append(f"{paths[-1]}/print")
    faults = [f"{path}: {fault}" for path in paths for fault in faults_of(player.open(path))]
    assert player.page.get_attribute("html", "lang") == code
    assert not faults + player.errors, "\n".join(faults + player.errors)


def test_a_table_and_what_it_opens(player, server, code):
    say, table = languages.find(code).render, server.table(scenario="dark-elf-2")
    faults = faults_of(player.join(table))
    for name in map(say, (msg("Invite"), msg("More"), pmsg("list of moves", "Log"))):
        faults += (f"{name}: {fault}" for fault in faults_of(player.tap(name, exact=True)))
        player.page.keyboard.press("Escape")
    table.do("finish", outcome="win", score=3)
    faults += faults_of(player.settle(1))
    assert not faults + player.errors, "\n".join(faults + player.errors)

"""Each phone reads in its own language. The table is Kingdom Rush's first scenario, which has 5 hearts."""

import pytest
from playwright.sync_api import expect

from companion import languages
from companion.engine.messages import msg, nmsg
from companion.languages import PSEUDO
from tests.support.browser import INSECURE_HOST
from tests.support.wording import SHIPPED, english_in, pseudo, read_on

ANN = "Åsa"


def accented(message):
    return pseudo().render(message)


@pytest.fixture
def table(server):
    return server.table(scenario="dark-elf-1")


def in_pseudo(player):
    return player.open(f"/offline?lang={PSEUDO}")


def tap_on(player, selector):
    player.settle().at_rest().page.locator(selector).first.click()


def lose_heart(player):
    tap_on(player, "[data-shift=hearts][data-by='-1']")


def log_of(player):
    tap_on(player, "[data-sheet=log]")
    expect(player.page.locator("#page .log")).to_be_visible()
    lines = player.page.locator("#page .log li").all_inner_texts()
    tap_on(player, "#page > form button")
    # Closing a sheet steps back in the history, which would abort a reload.
    player.until("() => !history.state?.sheet")
    return lines


def test_two_phones_at_one_table_read_the_same_log_each_in_its_own_language(phone, server, table):
    plain, other = phone().join(table), in_pseudo(phone()).join(table)
    lose_heart(other)
    plain.settle(1).primary()
    other.settle(2)
    table.do("add", counter="hearts", by=-1, who=ANN)

    def from_the_api(code):
        lines = server.http.get(f"{table.api}/log?lang={code}", headers=table.auth()).json()["log"]
        return [f"{line['who']}: {line['text']}".removeprefix(": ") for line in reversed(lines)]

    logs = {plain: from_the_api("en"), other: from_the_api(PSEUDO)}
    assert len(logs[plain]) == len(logs[other]) == 3
    assert all(map(english_in, logs[plain]))
    assert english_in(" ".join(logs[other])) == []
    for player, lines in logs.items():
        # These came by the stream, which one phone's tap fed for both.
        expect(player.page.locator(".recent li")).to_have_text(lines)
        assert log_of(player) == lines
        player.page.reload()
        expect(player.live().page.locator(".recent li")).to_have_text(lines)
        assert log_of(player) == lines
        assert player.errors == []
    assert english_in(" ".join(read_on(other.page.content()))) == []


@pytest.mark.parametrize("code", SHIPPED)
def test_a_phone_changes_its_language_at_a_live_table(phone, table, code):
    player, say = phone().join(table), languages.find(code).render
    lose_heart(player)
    player.settle(1).tap("More", exact=True).tap("Language").page.check(f"[name=code][value={code}]")
    player.tap("Use this language").live()
    expect(player.page.locator("html")).to_have_attribute("lang", code)
    table.do("add", counter="hearts", by=-1)
    expect(player.page.locator("#news")).to_contain_text(say(msg("Another phone: {news}", news="")))
    lose_heart(player.settle(2))
    assert player.settle(3).tap(say(msg("More")), exact=True).control(say(msg("Language"))).is_visible()
    assert (table.view()["counters"]["hearts"]["value"], player.errors) == (2, [])


def test_the_notices_of_a_lost_connection_and_of_refused_taps(phone, relay, table):
    player = in_pseudo(phone(relay, host=INSECURE_HOST)).join(table)
    link = player.page.locator("#link")
    player.context.set_offline(True)
    relay.cut()
    expect(link).to_contain_text(accented(msg("Counting goes on, and will be sent.")))
    for count in (1, 2):
        player.page.locator("[data-shift=hearts][data-by='-1']").click()
        expect(link).to_contain_text(accented(nmsg("{count} tap is waiting.", "{count} taps are waiting.", count)))
    player.page.locator(".moves .primary").click(force=True)
    expect(player.page.locator("#not-done")).to_contain_text(accented(msg("OK")))
    assert english_in(player.page.inner_text("#notices")) == []

    table.do("finish", outcome="loss")
    relay.mend()
    player.context.set_offline(False)
    expect(player.page.locator("#refused")).to_be_visible()
    assert english_in(player.page.inner_text("#notices")) == []


def test_news_a_confirmation_and_sharing(phone, table):
    player = in_pseudo(phone(host=INSECURE_HOST)).join(table)
    page = player.page
    table.do("add", counter="hearts", by=-1)
    expect(page.locator("#news")).to_contain_text(accented(msg("Another phone: {news}", news="")))
    tap_on(player.settle(1), ".undo")
    expect(page.locator("#ask h2")).to_have_text(accented(msg("Undo another phone's action?")))
    assert english_in(page.inner_text("#ask")) == []

    player.open(f"/s/{table.view()['setup']}")
    page.click("[data-share]")
    expect(page.get_by_label(accented(msg("The link, to copy")))).to_be_visible()
    assert english_in(page.inner_text("[data-share]") + page.inner_text(".steps button")) == []
    assert player.errors == []


def test_a_page_that_is_kept_offline_keeps_its_scripts_words(phone, relay, server):
    player = phone(relay).open("/").kept()
    player.open(f"/s/{server.code('sylvion')}?lang={PSEUDO}").kept()
    player.context.set_offline(True)
    relay.cut()
    player.page.reload()
    player.page.click(".bar .primary")
    expect(player.page.locator(".unsent")).to_have_text(
        accented(msg("The app got no answer. Nothing is lost: try again."))
    )
    player.open("/offline")
    expect(player.page.locator("#kept small")).to_have_text(accented(msg("Setup")))


def test_a_script_chooses_among_a_languages_plural_forms(phone):
    """Polish has three. The server's half of this is in tests/web/test_reader_language.py."""
    forms = [0 if n == 1 else 1 if 2 <= n % 10 <= 4 and not 10 <= n % 100 < 20 else 2 for n in range(200)]
    carried = {"plurals": {"tap": ["{count} one", "{count} few", "{count} many"]}, "forms": "".join(map(str, forms))}
    shown = in_pseudo(phone()).page.evaluate(
        """async carried => {
            document.getElementById("catalog").textContent = JSON.stringify(carried);
            const { nmsg } = await import(`${document.querySelector("[href$='words.js']").href}?again`);
            const known = [1, 3, 12, 201, 1022].map(n => nmsg("tap", "taps", n));
            return [...known, nmsg("one", "{count} {what}", 0, { what: "$&" })];
        }""",
        carried,
    )
    assert shown == ["1 one", "3 few", "12 many", "201 many", "1022 few", "0 $&"]

"""Searching as you type, with a server and without one."""

import re

import pytest
from playwright.sync_api import expect

from companion import languages
from tests.search.asked import ISLAND_QUESTIONS, OTHER_QUESTIONS, SETUPS


def best(player, question):
    player.page.get_by_role("searchbox").fill(question)
    return expect(player.page.locator("[data-answers] li").first)


def test_a_second_search_starts_from_all_the_rules(server, phone):
    code = server.http.post("/api/v1/games/spirit-island/setups", json={"choices": {}}).json()["code"]
    player = phone().open(f"/s/{code}/rules?q=cascade").sees("Cascades")
    best(player, "is there a hand limt?").to_contain_text("Hand limit")
    assert player.errors == []


def test_a_table_with_no_connection_and_no_worker_still_answers(server, phone):
    player = phone(service_workers="block").join(server.table("spirit-island"))
    player.until("() => localStorage.getItem('rules')")
    player.context.set_offline(True)
    player.tap("Rules", exact=True)
    best(player, "does blight cascade?").to_contain_text("Cascades")
    best(player, "do Dahan retaliate").to_contain_text(re.compile("Dahan (fight back|counterattack)"))
    player.sees("kept on this phone")
    best(player, "can I push invaders into the ocean").to_contain_text("The Ocean is not a land")
    best(player, "sweden level 3").to_contain_text(re.compile("not in this game.*Fine Steel"))
    player.page.get_by_role("searchbox").fill("xylophone")
    player.sees("nothing matches")
    player.context.set_offline(False)
    best(player, "treshold").to_contain_text("hreshold")


def test_the_copy_that_a_worker_keeps_is_searched_too(own_server, phone):
    player = phone(own_server).open("/s/KR1-187T/rules")
    player.until("async () => navigator.serviceWorker.controller && !!(await caches.match(location.href))")
    own_server.kill()
    best(player, "tentacle").to_contain_text("Tentacles")
    player.sees("kept on this phone")


_FIRST_THREE = """async (questions) => {
  const script = document.querySelector("script[src$='/rules.js']").src;
  const { searchList } = await import(script);
  const html = document.querySelector("main").innerHTML;
  const titles = (question) => [...searchList(html, question).querySelectorAll("li > b")].slice(0, 3);
  return questions.map((question) => titles(question).map((title) => title.textContent));
}"""


@pytest.mark.parametrize("setup", SETUPS[:2], ids=lambda setup: setup["game"])
def test_the_phone_answers_nearly_as_the_server_does(server, phone, setup):
    made = server.http.post(f"/api/v1/games/{setup['game']}/setups", json={"choices": setup["choices"]})
    rules = f"/api/v1/setups/{made.json()['code']}/rules"
    questions = {**setup["questions"], **(ISLAND_QUESTIONS if setup["game"] == "spirit-island" else {})}
    online = {
        question: [rule["title"] for rule in server.http.get(rules, params={"q": question}).json()["rules"][:3]]
        for question in questions
    }
    player = phone().open(rules.replace("/api/v1/setups/", "/s/"))
    player.context.set_offline(True)
    offline = dict(zip(questions, player.page.evaluate(_FIRST_THREE, list(questions)), strict=True))

    def answered(answers):
        return sum(any(part in title for part in right for title in answers[each]) for each, right in questions.items())

    print(f"Of {len(questions)}, {answered(online)} are answered online and {answered(offline)} offline")
    assert answered(offline) >= 0.98 * answered(online)
    assert sum(offline[question] == online[question] for question in questions) >= 0.95 * len(questions)


@pytest.mark.parametrize("code", [code for code in OTHER_QUESTIONS if code in languages.codes()])
def test_the_phone_answers_in_another_language_as_the_server_does(server, phone, code):
    setup = server.http.post("/api/v1/games/spirit-island/setups", json={"choices": {}}).json()["code"]
    questions = [*OTHER_QUESTIONS[code], "Thunderspeaker", "does blight cascade"]
    answers = (server.http.get(f"/api/v1/setups/{setup}/rules", params={"q": each, "lang": code}) for each in questions)
    online = [[rule["title"] for rule in answer.json()["rules"][:3]] for answer in answers]
    player = phone().open(f"/s/{setup}/rules?lang={code}")
    player.context.set_offline(True)
    assert player.page.evaluate(_FIRST_THREE, questions) == online

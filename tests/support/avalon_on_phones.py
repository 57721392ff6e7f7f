"""Avalon for seven, played on phones. Each player knows only what their own turn has shown them."""

import os
import re

from playwright.sync_api import expect

from tests.support.turns import EVERYTHING_KEPT, Turn

PLAYERS = ["Ann", "Bob", "Cy", "Dev", "Eve", "Flo", "Gus"]
TEAM_SIZES = (2, 3, 3)
ROLE = re.compile("Merlin|Assassin|Minion of Mordred|Loyal Servant of Arthur")
_SECRET = re.compile("Your role|You chose")
WHOLE_GAMES = bool(os.environ.get("WHOLE_GAMES"))
"""Otherwise, after the first round, each phone sends its players' choices without the taps."""
_SEAL = """async ([seat, answer]) => {
    const table = location.pathname.replace("/t/", "/api/v1/tables/");
    const post = async (path, body, headers) =>
        (await fetch(`${table}/${path}`, { method: "POST", body: JSON.stringify(body), headers })).json();
    const { token, view } = await post(`seats/${seat}/look`, {});
    const vote = { id: `${seat} ${view.version}`, action: "vote", answer, version: view.version };
    return (await post("actions", vote, { Authorization: `Bearer ${token}` })).message;
}"""


class Game:
    def __init__(self, phones):
        """`phones` has each player's, which may be another's too."""
        self.phones, self.seen, self.taps = phones, {}, []

    def is_shared(self, name):
        return list(self.phones.values()).count(self.phones[name]) > 1

    def turn(self, name):
        """By the large button, unless the phone is already on its way round."""
        phone = self.phones[name]
        if not phone.page.locator("#turn[open]").count():
            phone.tap(f"Pass to {name}" if self.is_shared(name) else "Your turn", exact=True)
        return Turn(phone).take(name) if self.is_shared(name) else Turn(phone).ready()

    def read_roles(self):
        for name in PLAYERS:
            turn = self.turn(name)
            self.seen[name] = turn.read()
            turn.confirm()
        roles = sorted(map(self.role, PLAYERS))
        assert roles == ["Assassin", *["Loyal Servant of Arthur"] * 3, "Merlin", *["Minion of Mordred"] * 2]
        merlin_sees = {name for name in PLAYERS if name in self.seen[self.who("Merlin")[0]]}
        assert merlin_sees == set(self.evil)

    def role(self, name):
        return ROLE.search(self.seen[name])[0]

    def who(self, *roles):
        return [name for name in PLAYERS if self.role(name) in roles]

    @property
    def evil(self):
        return self.who("Assassin", "Minion of Mordred")

    def propose(self, team):
        phone = self.phones["Ann"].tap("Propose a team").tap(f"Choose {len(team)} players")
        for name in team:
            phone.page.get_by_role("checkbox", name=name).check()
        phone.tap("Done")

    def seal(self, answers, by_taps=True):
        """Notes how many taps each turn took, and how the phone looked when the choice was picked."""
        for name, answer in answers.items():
            phone = self.phones[name]
            if not (by_taps or WHOLE_GAMES):
                assert phone.page.evaluate(_SEAL, [f"player-{PLAYERS.index(name) + 1}", answer.lower()]) is None
                continue
            turn, before = self.turn(name), phone.taps
            outside = turn.pick(answer).page.inner_html("#looking")
            turn.confirm()
            self.taps.append((phone.taps - before, re.sub(r' (data-resting|aria-disabled)="\w*"', "", outside)))

    def quest(self, team, failing=(), by_taps=True):
        self.phones["Ann"].tap("Show the result").tap("Go on the quest")
        self.taps.clear()
        self.seal({name: "Fail" if name in failing else "Success" for name in PLAYERS if name in team}, by_taps)
        assert len(set(self.taps)) <= 1, "every turn looks alike, and takes the same taps"
        self.phones["Ann"].tap("Show the result")

    def round(self, number, evil_wins):
        good = [name for name in PLAYERS if name not in self.evil]
        team = [self.evil[0], *good][: TEAM_SIZES[number]]
        self.propose(team)
        self.seal(dict.fromkeys(PLAYERS, "Approve"), by_taps=number == 0)
        self.quest(team, self.evil if evil_wins else (), by_taps=number == 0)

    def keeps_no_secret(self):
        for phone in set(self.phones.values()):
            kept = phone.page.evaluate(EVERYTHING_KEPT)
            assert not (found := _SECRET.search(kept)), kept[found.start() - 80 : found.end() + 80]

    def end(self, winners):
        self.phones["Ann"].tap("Confirm the").tap("Record the")
        for phone in set(self.phones.values()):
            expect(phone.page.locator(".result h2")).to_contain_text(winners)
            phone.sees("Minion of Mordred")


def interrupted(game, name):
    """A double tap, Back, a reload and another app, each while the secret shows. Gives how many looks that took."""
    phone = game.phones[name]
    page, player = phone.page, name if game.is_shared(name) else None
    slips = (page.go_back, page.reload, lambda: phone.hide().hide(False))
    for slip in slips:
        if player:
            phone.tap("Secrets", exact=True).tap(name, exact=True).at_rest().control(f"I am {name}").dblclick()
        else:
            phone.settle().at_rest().control("Secrets", exact=True).dblclick()
        with Turn(phone).ready().held() as pane:
            assert game.role(name) in pane.inner_text() and "Your role" in page.evaluate(EVERYTHING_KEPT)
            slip()
            expect(page.locator("#turn")).to_be_hidden()
            assert not ROLE.search(page.text_content("#turn"))
        phone.live()
        game.keeps_no_secret()
    return len(slips)

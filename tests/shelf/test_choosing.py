"""Boxes, preferences and "What shall we play?"."""

from tests.content.examples import EXAMPLES
from tests.shelf.groups import Group


def rolled(group, path, pick, **body):
    return {pick(group.do("POST", path, {**body, "seed": str(seed)})) for seed in range(30)}


def test_a_roll_prefers_what_is_not_played_or_not_beaten(client):
    group = Group(client)

    def scenarios(**body):
        return rolled(group, "/rolls", lambda setup: setup["choices"]["scenario"][-1], game="kingdom-rush", **body)

    for number, outcome in ((1, "win"), (2, "loss"), (3, "win")):
        group.log(outcome, setup=group.code("kingdom-rush", scenario=f"dark-elf-{number}"))
    assert scenarios(prefer="unplayed") == {"4"}
    assert scenarios(prefer="unbeaten") == {"2", "4"}
    assert scenarios() == {"1", "2", "3", "4"}
    assert scenarios(prefer="unplayed", choices={"scenario": "dark-elf-1"}) == {"1"}

    client.set_cookie("shelf", group.key)
    assert "Not beaten" in client.get("/g/kingdom-rush").text
    page = client.get("/g/kingdom-rush/go?do=roll&prefer=unplayed", follow_redirects=True).text
    assert "<h1>Here Comes the General" in page
    assert '&amp;prefer=unplayed">Change or roll' in page

    group.log("loss", setup=group.code("kingdom-rush", scenario="dark-elf-4"))
    assert scenarios(prefer="unplayed") == {"1", "2", "3", "4"}


def test_tonights_game_fits_the_players_and_the_boxes(client):
    group = Group(client)

    def games(players, **more):
        return rolled(group, "/suggestions", lambda setup: setup["game_name"], players=players, **more)

    assert games(3) == {
        "Kingdom Rush",
        "Spirit Island",
        "Runewars",
        "Pandemic",
        "Forbidden Island",
        "Aeon's End",
        "Arkham Horror: The Card Game",
        "Dominion",
        "Root",
    }
    group.do("PUT", "/games", {"games": {"spirit-island": ["base", "branch-and-claw"], "sylvion": []}})
    assert games(2) == {"Spirit Island", "Sylvion"}
    setup = group.do("POST", "/suggestions", {"players": 4})
    assert (setup["choices"]["expansions"], len(setup["choices"]["spirits"])) == (["base", "branch-and-claw"], 4)
    refused = group.send("POST", "/suggestions", {"players": 5})
    assert (refused.status_code, list(refused.json["errors"])) == (422, ["players"])
    group.upload(EXAMPLES["game"])
    assert games(3) == {"Spirit Island", "Lantern Watch"}


def test_tonights_game_passes_over_one_that_is_played_out(client):
    group = Group(client)
    group.do("PUT", "/games", {"games": {"kingdom-rush": [], "sylvion": []}})
    for number in range(1, 5):
        group.log(setup=group.code("kingdom-rush", scenario=f"dark-elf-{number}"))
    assert rolled(group, "/suggestions", lambda setup: setup["game"], players=2, prefer="unbeaten") == {"sylvion"}
    another = client.get("/shelf/tonight?players=2&but=sylvion", headers=group.auth)
    assert another.location.startswith("/s/KR1-")


def test_the_options_start_from_the_shelfs_boxes(client):
    ticked = {"game": "spirit-island", "boxes.spirit-island": ["base", "jagged-earth"]}
    assert client.post("/shelf/games", data=ticked).status_code == 303
    assert 'value="jagged-earth" checked' in client.get("/g/spirit-island").text
    refused = client.post("/shelf/games", data={**ticked, "boxes.spirit-island": "jagged-earth"})
    assert refused.status_code == 422
    assert client.get("/api/v1/shelf").json["games"] == {"spirit-island": ["base", "jagged-earth"]}


def test_before_any_save_tonights_boxes_are_those_shown_ticked(client):
    group = Group(client)
    page = client.get("/shelf/games", headers=group.auth).text
    assert 'value="base" checked' in page
    assert 'value="jagged-earth" checked' not in page
    boxes = rolled(group, "/suggestions", lambda setup: tuple(setup["choices"].get("expansions", ())), players=4)
    assert boxes == {(), ("base",), ("dominion-2",)}
    assert rolled(group, "/suggestions", lambda setup: setup["game"], players=5) == {"dominion", "avalon"}
    assert "Games and boxes" in group.send("POST", "/suggestions", {"players": 11}).json["message"]

"""Three fights with one Boss, on a phone: the first names its cards, the second taps them, and the third is dealt."""

from playwright.sync_api import expect

from tests.support.sitting import setup_of

BULLGRIM = setup_of("edge-dawnfall", boss="bullgrim").code


def enter(player, **typed):
    expect(player.control("Done")).to_be_in_viewport(ratio=0.9)
    for name, value in typed.items():
        field = player.page.locator(f"dialog [name={name}]")
        field.select_option(value) if value in ("yes", "no") else field.fill(str(value))
    return player.tap("Done")


def start(player):
    return player.open(f"/s/{BULLGRIM}").tap("Start the table").live()


def beat(player):
    """A card of up to 4 Endurance."""
    return player.tap("4 wounds").tap("Bullgrim acts").tap("Discard the card")


def endurance(player):
    return player.page.locator(".face[data-meter=endurance] .value")


def first_fight(player):
    enter(start(player).tap("Name the card"), name="Slip", endurance=44).sees("Slip").tap("Undo")
    enter(player.tap("Name the card"), name="Roar", endurance=4, actions="Target <b>anyone</b>.")
    enter(player.tap("Count its cards"), count=4, bottom="yes")
    enter(beat(player).tap("Name the card"), name="Bite", endurance=3, actions="Attack twice.", showing="Move.")
    enter(beat(player).tap("Name the card"), name="Last gasp", endurance=2, showing="Jump.")
    beat(player).tap("Confirm the win").tap("Record the win").sees("You won")


def second_fight(player):
    """Every tap is on the table's own screen, and no key is pressed."""
    start(player)
    before = player.taps
    player.tap("It is Roar").sees("Bite 50%, A card not yet named 50%")
    expect(endurance(player)).to_have_text("4")
    player.tap("4 wounds").tap("Bullgrim acts").sees("Target <b>anyone</b>.").tap("Discard the card")
    expect(endurance(player.tap("Bite", exact=True))).to_have_text("3")
    expect(endurance(beat(player).tap("It is Last gasp"))).to_have_text("2")
    beat(player).sees("This looks like a win")
    assert player.taps - before == 3 * 4


def dealt_fight(player):
    player.open("/shelf").tap("What you have taught it").sees("Last gasp")
    expect(player.page.locator("main")).not_to_contain_text("Slip")
    player.tap("Add to: Bullgrim's cards").sees("A name for it")
    for name, value in {"name": "Claw", "endurance": "1", "showing": "Push."}.items():
        player.page.locator(f"[name='v.{name}']").fill(value)
    player.tap("Save").sees("Claw")
    start(player).tap("Let the app deal").tap("Uncover the card").sees("Roar")
    player.tap("4 wounds").tap("Bullgrim acts").sees("Jump.")
    second = "Bite" if "Move." in player.page.locator(".now").text_content() else "Claw"
    player.tap("Discard the card").sees(f"{second} 100%").tap("Uncover the card")
    expect(endurance(player)).to_have_text({"Bite": "3", "Claw": "1"}[second])

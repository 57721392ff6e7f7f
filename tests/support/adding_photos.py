"""A player who puts a photo on a step."""

from playwright.sync_api import expect


def choose_photo(phone, data, name="IMG_0001.JPG"):
    phone.page.locator("[name=photo]").set_input_files({"name": name, "mimeType": "image/jpeg", "buffer": data})


def add_photo(phone, step, data, turns=0):
    """From a setup's page and back to it. Gives the size at which the step has it."""
    page = phone.page
    page.locator("summary:visible", has_text=step).click()
    page.get_by_role("link", name="Add a photo").click()
    page.wait_for_load_state()
    choose_photo(phone, data)
    for _ in range(turns):
        page.get_by_role("button", name="Turn it").click()
    expect(page.locator("#preview")).to_be_visible()
    page.get_by_role("button", name="Add the photo").dblclick()
    expect(page.get_by_role("img", name=f"Your photo for “{step}”")).to_be_in_viewport()
    return tuple(phone.until("(i => i.naturalWidth && [i.naturalWidth, i.naturalHeight])(document.images[0])"))

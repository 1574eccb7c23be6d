"""The states of the page that every check of layout and accessibility walks through. Add each new view here."""

from playwright.sync_api import expect

from tests.books import book

START = "v=1&preset=classic&choose=1.4.6&step=2&phase=best&speed=10"


def scenes(lab):
    """Takes a page opened at START to each scene, and yields its name once it is at rest."""
    for name in _walk(lab):
        lab.rest()
        yield name


def _walk(lab):
    page = lab.page
    lab.click("Compare tie rules")
    expect(page.locator("#tie-picks .toks")).to_have_count(5)
    yield "a tie after a choice"

    lab.click("Options")
    expect(page.locator("#options .example .tok").first).to_be_visible()
    yield "Options"
    page.keyboard.press("Escape")

    lab.type_words("low 5\nlower 2000000000000")
    expect(page.locator("#editor-error")).not_to_be_empty()
    yield "Custom words with a mistake"
    page.keyboard.press("Escape")

    lab.view("How it works")
    expect(page.locator("#how")).to_be_visible()
    yield "How it works"
    lab.view("Train")

    lab.field("Convention").select_option("minbpe")
    lab.open_file("a book with a rather long name, " * 3 + ".txt", book(1200) + " café 🙂")
    lab.click("Run")
    lab.shows(phase="Done")
    expect(lab.field("Find a word")).to_be_visible()
    yield "a book in bytes, done"

    lab.click("Reading")
    expect(lab.field("The text as tokens")).to_be_visible()
    yield "the reading view"

    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_be_visible()
    yield "the keys"
    page.keyboard.press("Escape")

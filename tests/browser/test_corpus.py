import pytest
from playwright.sync_api import expect

from bpelab.corpus.presets import presets
from tests import oracle


@pytest.mark.slow
def test_every_preset_brings_its_convention_and_ends_where_the_oracle_does(lab):
    for name, preset in presets().items():
        result = oracle.train(preset.counts or oracle.count_words(preset.text, preset.options), preset.options)
        lab.field("Corpus").select_option(label=preset.title)
        expect(lab.page.locator("#about")).to_have_text(preset.teaches)
        lab.shows(phase="Idle", tokens=result.steps[0].total)
        expect(lab.field("Convention")).to_have_value("" if preset.overrides else preset.convention)
        lab.button("Run").dispatch_event("click")
        lab.shows(phase="Done", tokens=result.steps[-1].total)
        assert "\ufffd" not in lab.page.content(), name


def test_a_part_of_a_character_shows_as_hex_with_its_owner(open_lab):
    lab = open_lab("v=1&preset=emoji")
    expect(lab.word_rows.nth(1).locator(".tok")).to_have_text(["␣", "F0", "9F", "99", "82"])
    expect(lab.word_rows.nth(1).locator(".tok").last).to_have_attribute("title", "Part of 🙂")
    for step in range(1, 11):
        lab.field("Timeline").fill(str(step))
        lab.shows(step=f"{step} / 10")
        assert "\ufffd" not in lab.page.content()


def test_arabic_starts_on_the_right_and_devanagari_on_the_left(open_lab):
    lab = open_lab("v=1&preset=scripts")

    def starts_on_the_right(row):
        first, second = (lab.word_rows.nth(row).locator(".tok").nth(n).bounding_box()["x"] for n in (0, 1))
        return first > second

    lab.rest()
    assert [starts_on_the_right(row) for row in (0, 2, 4)] == [True, True, False]


def test_words_apply_as_typed_and_keys_stay_in_the_box(lab):
    lab.type_words("")
    lab.field("Words").press_sequentially("hugs 3\npug 2")
    lab.shows_words("h u g s _", "p u g _")
    lab.shows(phase="Idle", tokens=23)
    expect(lab.field("Corpus")).to_have_value("")
    lab.page.keyboard.press("Escape")
    expect(lab.field("Words")).to_be_hidden()
    expect(lab.button("Custom words")).to_be_focused()
    lab.click("Custom words")
    expect(lab.field("Words")).to_have_value("hugs 3\npug 2")


def test_step_right_after_typing_plays_the_new_words(lab):
    lab.type_words('{"hug": 3, "pug": 2}')
    lab.button("Step").dispatch_event("click")
    lab.shows(best="u + g", step="1 / 10")


def test_the_reading_is_shown_and_one_click_reads_the_other_way(lab):
    reading = lab.page.locator("#editor-reading")
    lab.type_words("hug 3\npug 2")
    expect(reading).to_contain_text("Read as a table of counts. 2 distinct words.")
    lab.click("Read as text instead")
    expect(reading).to_contain_text("Read as running text. 4 distinct words.")
    lab.click("Read as counts instead")
    lab.shows_words("h u g _", "p u g _")


@pytest.mark.both_hosts(slow=True)
def test_a_mistake_keeps_the_text_and_the_last_good_run(lab):
    error = lab.page.locator("#editor-error")
    lab.type_words("hug 3\npug 2")
    lab.click("Step")
    lab.shows(best="u + g", step="1 / 10")
    lab.type_words("hug 3\npug 2000000000000")
    expect(error).to_contain_text("10^12")
    expect(lab.field("Words")).to_have_value("hug 3\npug 2000000000000")
    expect(lab.field("Words")).to_have_attribute("aria-invalid", "true")
    lab.shows(best="u + g", step="1 / 10")
    lab.type_words("hug 3\npug 20")
    lab.shows(tokens=92)
    expect(error).to_be_empty()


def test_words_that_look_like_code_stay_text(open_lab):
    lab = open_lab("v=1&preset=hug-pug&merges=50&speed=10")
    words = ["constructor", "__proto__", "<b>", "<img/src=x>", "&amp;"]
    lab.type_words("\n".join(f"{word} 2" for word in words))
    lab.click("Run")
    lab.shows(phase="Done")
    lab.shows_words(*words)
    expect(lab.page.locator("img, .tok b")).to_have_count(0)


def test_a_preset_fills_the_box(lab):
    lab.type_words("mine 1")
    lab.shows_words("m i n e _")
    lab.field("Corpus").select_option("hug-pug")
    lab.until(r"/^hug 3\npug 2\s*$/.test(document.querySelector('#words').value)")

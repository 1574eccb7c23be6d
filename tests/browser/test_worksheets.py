import re

from playwright.sync_api import expect

WORKSHEETS = "view=practice&mode=worksheets"


def key_of(lab):
    return lab.download("Download answer key").path().read_text("utf-8")


def test_a_set_outlasts_a_reload_a_second_tab_a_new_set_and_a_restart(open_lab):
    lab = open_lab(WORKSHEETS)
    lab.field("Variants").fill("2")
    lab.field("One tie in each").check()
    lab.field("Convention").select_option("cs336")
    key = key_of(lab)
    assert "Convention: CS336" in key
    label = re.search(r"Set (\S+),", key)[1]
    lab.page.reload()
    assert key_of(lab) == key

    other = lab.new_tab(WORKSHEETS)
    expect(other.page.locator("#sheet-convention")).to_contain_text("made with: CS336")
    assert key_of(other) == key
    other.click("New set")
    expect(lab.field("Seed")).to_have_value(other.field("Seed").input_value())
    assert label not in key_of(other)

    restarted = open_lab(WORKSHEETS, storage_state=lab.page.context.storage_state())
    sets = restarted.page.locator("#sheet-sets li")
    expect(sets).to_have_text([re.compile("Textbook"), re.compile(f"{label} .* 2 variants · level 2 · a tie · CS336")])
    sets.last.get_by_role("button").first.click()
    assert key_of(restarted) == key
    restarted.page.once("dialog", lambda dialog: dialog.accept())
    restarted.click(f"Forget {label}")
    expect(sets).to_have_count(1)

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bpelab.bpe.options import convention_options
from bpelab.practice.problems import ProblemRequest
from bpelab.practice.worksheets import variants, write_worksheets
from tests.browser.axe import OPTIONS
from tests.browser.test_layout import OVERFLOW

# kin 5, ink 2, inks 5. The merges are i n and in k, and the new word is sink.
PROBLEM = "view=practice&problem=1-1"
COUNTS = (
    {"k i": 5, "i n": 12, "n _": 5, "n k": 7, "k _": 2, "k s": 5, "s _": 5},
    {"k in": 5, "in _": 5, "in k": 7, "k _": 2, "k s": 5, "s _": 5, "n k": 0},
)


class Student:
    def __init__(self, lab):
        self.lab, self.page = lab, lab.page
        self.said = self.page.locator("#task-feedback .said")
        self.boxes = self.page.locator("#task-counts input")
        self.summary = self.page.locator("#task-summary")

    def is_at(self, step):
        expect(self.page.locator("#task-steps [aria-current]")).to_have_text(step)

    def hears(self, text):
        expect(self.said).to_contain_text(text)

    def gap(self, word, at):
        return self.page.locator(".gapped > li").nth(word).locator("button").nth(at)

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def tab_to(self, target):
        for _ in range(60):
            if target.evaluate("(node) => node === document.activeElement"):
                return
            self.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")

    def answers(self, round_):
        """The right count for each box. Its name ends with the pair, in which the marker has a name of its own."""
        pairs = (box.get_attribute("aria-label").split(maxsplit=3)[2:] for box in self.boxes.all())
        return [str(COUNTS[round_][f"{a} {b if b.isalpha() and len(b) < 3 else '_'}"]) for a, b in pairs]

    def is_well_shown(self):
        self.lab.rest()
        assert self.page.evaluate(OVERFLOW) == {"sideways": 0, "down": 0}
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        found = self.page.evaluate(f"axe.run('#practice', {OPTIONS}).then((results) => results.violations)")
        assert [(violation["id"], violation["nodes"][0]["html"]) for violation in found] == []


@pytest.mark.both_hosts(slow=True)
@pytest.mark.slow
def test_an_exercise_by_mouse(open_lab):
    lab = open_lab(PROBLEM)
    student = Student(lab)
    for round_, gaps in enumerate([[(0, 1), (1, 0), (2, 0)], [(1, 0), (2, 0)]]):
        student.is_at("Count pairs")
        for box, count in zip(student.boxes.all(), student.answers(round_), strict=True):
            box.click()
            lab.page.keyboard.type(count)
        lab.until("!document.querySelector('.settling')")  # A click so soon after Continue is ignored as a stray.
        lab.page.locator("#task-prompt").click()
        lab.click("Continue")
        student.is_at("Pick the merge")
        if not round_:
            student.gap(0, 3).click()
            student.hears("Pairing across a word’s end")
            student.is_well_shown()
        student.gap(*gaps[0]).click()
        lab.click("Continue")
        student.is_at("Merge words")
        for gap in gaps:
            student.gap(*gap).click()
        lab.click("Check", "Continue")
    student.is_at("Encode a word")
    student.gap(0, 1).click()
    student.gap(0, 2).click()
    lab.click("Check", "Continue")

    expect(student.summary.get_by_role("listitem")).to_contain_text(["Pairing across a word’s end"])
    student.is_well_shown()
    lab.click("Try a problem that tests this")
    student.is_at("Count pairs")
    lab.until("/problem=2-\\d+-crossed-words/.test(location.hash)")


@pytest.mark.slow
def test_an_exercise_by_keyboard_alone(open_lab):
    lab = open_lab(PROBLEM, color_scheme="dark")
    student = Student(lab)

    def go_on(step):
        expect(lab.button("Continue")).to_be_focused()
        student.press("Enter")
        student.is_at(step)

    def check():
        student.tab_to(lab.button("Check"))
        student.press("Enter")

    student.is_at("Count pairs")
    student.tab_to(student.boxes.first)
    student.press("1 Enter")
    student.hears("Counting each word once")
    student.is_well_shown()
    student.press("Shift+Tab")
    rounds = [
        ("ArrowRight Enter", "ArrowRight Space ArrowDown ArrowLeft Space ArrowDown Space"),
        ("ArrowDown Space", "ArrowDown Space ArrowDown Space"),
    ]
    for round_, (pick, merge) in enumerate(rounds):
        for count in student.answers(round_):
            student.press(" ".join([*count, "Enter"]))
        go_on("Pick the merge")
        student.press(pick)
        go_on("Merge words")
        student.press(merge)
        check()
        go_on("Encode a word" if round_ else "Count pairs")
    student.press("ArrowRight Space")
    check()
    student.hears("Stopping too early")
    student.press("Shift+Tab")
    student.tab_to(student.gap(0, 1))
    student.press("ArrowRight Space")
    check()
    expect(lab.button("Continue")).to_be_focused()
    student.press("Enter")
    expect(student.summary.get_by_role("listitem")).to_contain_text(["Counting each word once", "Stopping too early"])
    expect(student.summary.get_by_role("button").first).to_be_focused()


@pytest.mark.slow
def test_hints_come_in_stages_and_progress_survives_a_reload(open_lab):
    lab = open_lab(PROBLEM)
    student = Student(lab)
    lab.click("Hint")
    student.hears("side by side")
    lab.click("Another hint")
    student.hears("look at")
    expect(lab.field("Count of i n")).to_be_empty()
    expect(lab.page.locator(".exercise")).not_to_contain_text("12")
    lab.click("Show the answer")
    expect(lab.field("Count of i n")).to_have_value("12")
    lab.click("Continue")
    student.is_at("Pick the merge")
    student.gap(0, 3).click()
    student.hears("never spans")

    lab.page.reload()
    student.is_at("Pick the merge")
    lab.click("Start over")
    student.is_at("Count pairs")
    lab.click("Undo Start over")
    student.is_at("Pick the merge")


@pytest.mark.slow
def test_a_focused_count_is_not_hidden_by_the_feedback_on_a_phone(open_lab):
    lab = open_lab("view=practice", viewport={"width": 390, "height": 844})
    student = Student(lab)
    student.boxes.nth(2).fill("2")
    student.press("Enter")
    student.hears("Counting each word once")
    student.press("Tab")
    lab.rest()
    box, feedback = lab.page.locator(":focus").bounding_box(), lab.page.locator("#task-feedback").bounding_box()
    assert box["y"] + box["height"] <= feedback["y"]
    assert lab.page.evaluate(OVERFLOW)["sideways"] == 0


@pytest.mark.both_hosts(slow=True)
def test_check_my_merges_and_worksheets(open_lab):
    lab = open_lab("view=practice")
    verdict = lab.page.locator("#check-result")
    lab.click("Check my merges")
    lab.page.locator("#answer").fill("Homework 2\n1. e + s (count 8)\n2. s + t")
    expect(verdict.locator(".as-read li")).to_have_text(["1 e + s", "2 s + t"])
    expect(verdict).to_contain_text("Skipped line 1, “Homework 2”.")
    expect(verdict).to_contain_text("its count is 9, not 8")
    expect(verdict).to_contain_text("Merge 2 is wrong")
    expect(verdict).to_contain_text("Using an earlier round’s counts")
    Student(lab).is_well_shown()
    lab.page.locator("#answer").fill("e s\nes t\nest </w>")
    lab.click("Switch to Sennrich")
    expect(verdict).to_contain_text("All 3 merges are right")
    lab.field("Expect all 10 merges").check()
    expect(verdict).to_contain_text("Stopping too early")

    lab.click("Worksheets")
    lab.field("Seed").fill("9")
    lab.field("Variants").fill("2")
    lab.field("Level").select_option("3")
    Student(lab).is_well_shown()
    files = map(lab.download, ("Download worksheets", "Download answer key", "Download answers.csv"))
    texts = {file.suggested_filename: file.path().read_text("utf-8") for file in files}
    wanted = ProblemRequest(9, 3)
    written = write_worksheets(wanted, variants(wanted, convention_options("sennrich"), 2), "html")
    assert texts == {name: text.replace("\r\n", "\n") for name, text in written.items()}


@pytest.mark.slow
def test_the_hardest_sheet_prints_on_one_page(new_context):
    wanted = ProblemRequest(1, 3, True)
    sheets = write_worksheets(wanted, variants(wanted, convention_options("sentencepiece"), 2), "html")
    page = new_context().new_page()
    page.set_content(sheets["worksheet.html"])
    assert page.pdf(format="Letter").count(b"/Type /Page\n") == 2

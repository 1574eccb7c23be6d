import re

import pytest
from playwright.sync_api import expect

from bpelab.bpe.options import convention_options
from tests import oracle
from tests.books import book

DRAGGED = """(texts) => {
    const dragged = new DataTransfer();
    for (const text of texts) dragged.items.add(new File([text], "dropped.txt"));
    return dragged;
}"""
NOTE_SENT = """
window.sent = [];
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
    if (typeof data === "string") sent.push(JSON.parse(data));
    send.call(this, data);
};
"""


def open_book(lab):
    lab.open_file("book.txt", book())
    expect(lab.page.locator("#corpus :checked")).to_have_text("book.txt")


def test_a_picked_file_is_read_and_can_be_read_the_other_way(lab):
    lab.open_file("sheet.csv", "word,count\r\nthé,3\r\npug,2\r\n".encode("utf-16"))
    lab.shows_words("t h é _", "p u g _")
    expect(lab.page.locator("#corpus :checked")).to_have_text("sheet.csv")
    lab.click("Read as text instead")
    expect(lab.word_rows).to_have_count(3)


def test_one_file_can_be_dropped_on_the_page(lab):
    zone = lab.page.locator("#drop-zone")
    for texts in (["hug 3"], ["one 1", "two 2"]):
        event = {"dataTransfer": lab.page.evaluate_handle(DRAGGED, texts)}
        lab.page.dispatch_event("main", "dragover", event)
        expect(zone).to_be_visible()
        lab.page.dispatch_event("main", "drop", event)
        expect(zone).to_be_hidden()
        lab.shows_words("h u g _")
    expect(lab.toast).to_contain_text("one file at a time")


def test_a_refused_file_is_named_and_leaves_the_run(open_lab, tmp_path):
    lab = open_lab("v=1&preset=classic&step=2")
    lab.open_file("empty.txt", b"")
    expect(lab.toast).to_contain_text(re.compile("empty.txt: .*empty"))
    huge = tmp_path / "huge.txt"
    huge.write_bytes(b"a " * (9 << 20))
    lab.page.set_input_files("#file", huge)
    expect(lab.toast).to_contain_text(re.compile("huge.txt: .*limit of 16 MB"))
    lab.click("Back")
    lab.shows(step="1 / 10", tokens=86)
    expect(lab.page.locator("#progress")).to_be_hidden()


@pytest.mark.slow
def test_a_long_training_shows_progress_and_can_be_cancelled(open_lab, start_server, gate):
    lab = open_lab("v=1&preset=classic&step=2", server=start_server(environment=gate.environment), before=NOTE_SENT)
    progress = lab.page.get_by_role("progressbar")
    lab.open_file("book.txt", book())
    expect(progress).to_have_accessible_name("Starting…")
    for speed in ("2", "10"):
        lab.field("Speed").fill(speed)
    lab.click("Cancel")
    expect(progress).to_be_hidden()
    lab.shows(step="2 / 10", tokens=77)
    lab.until("sent.findLast((message) => message.type === 'speed').speed === 10")

    lab.open_file("book.txt", book())
    expect(progress).to_be_visible()
    lab.click("Step")
    gate.open()
    lab.shows(step="1 / 10")
    expect(lab.page.locator("#corpus :checked")).to_have_text("book.txt")
    expect(progress).to_be_hidden()


@pytest.mark.slow
def test_the_lists_of_a_book_draw_only_what_is_visible(open_lab):
    lab = open_lab("v=1&preset=classic&merges=2000")
    words = len(oracle.count_words(book(), convention_options("textbook")))
    status, rules = lab.page.locator("#tokenization .status"), lab.page.locator(".rule-rows > li")
    open_book(lab)
    expect(status).to_have_text(f"{words:,} words")
    lab.rest()
    lab.field("Each word as tokens").evaluate("(list) => list.scrollTo(0, list.scrollHeight)")
    expect(lab.word_rows.last).to_contain_text("zyzzyva")
    expect(lab.word_rows.last).to_be_in_viewport()

    lab.field("Timeline").fill("1500")
    expect(status).to_have_text(re.compile(rf"^\d+ of {words:,} words"))
    expect(rules.last).to_contain_text("1,500")
    lab.field("Rules in order").evaluate("(list) => list.scrollTo(0, 0)")
    expect(rules.first.locator("small").first).to_have_text("1")
    lab.click("All", "show all")
    expect(lab.button("show top")).to_be_visible()
    expect(status).to_have_text(f"{words:,} words")
    assert lab.page.locator(".viewport li").count() < 200

    lab.field("Find a word").fill("ZZ")
    expect(lab.word_rows).to_have_text([re.compile("zyzzyva")])
    lab.field("Find a word").fill("qq")
    expect(lab.word_rows).to_have_text(["No word holds that."])


@pytest.mark.slow
def test_the_reading_view_shows_the_text_in_order_as_the_timeline_moves(open_lab):
    lab = open_lab("v=1&preset=classic&merges=200")
    passage = lab.field("The text as tokens")
    open_book(lab)
    lab.click("Reading")
    expect(passage).to_have_text(re.compile("^once_upon_"))
    text, symbols = passage.text_content(), passage.locator(".tok").count()
    lab.field("Timeline").fill("100")
    lab.shows(step="100 / 200")
    assert passage.text_content() == text
    assert passage.locator(".tok").count() < symbols

    lab.click("Later")
    expect(passage).not_to_have_text(text)
    assert "_".join(book().split()).startswith(text + passage.text_content())
    lab.field("Place in the text").press("End")
    expect(passage).to_contain_text("zyzzyva")


@pytest.mark.both_hosts(slow=True)
def test_a_book_survives_a_reload_in_this_browser_only(open_lab):
    lab = open_lab("speed=10", permissions=["clipboard-write"])
    open_book(lab)
    lab.click("Step")
    expect(lab.page).to_have_url(re.compile("stored=.*step=1&phase=add"))
    lab.shows(phase="Add to vocabulary")
    metrics = lab.metrics()
    lab.page.reload()
    lab.shows(**metrics)
    lab.click("Copy link")
    expect(lab.toast).to_contain_text("use Save")
    expect(open_lab(lab.page.url.partition("#")[2]).toast).to_contain_text("Ask for the saved file")

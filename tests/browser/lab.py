"""One open page of BPE Lab, driven as a user would."""

from playwright.sync_api import expect

PATIENCE_MS = 30_000
# The browser resolves this to 127.0.0.1, but unlike localhost it is no secure context.
LAN_NAME = "lecture.test"
METRICS = ("phase", "step", "vocab", "tokens", "compression", "best")


class Lab:
    def __init__(self, page, server):
        self.page, self.server = page, server
        self.toast = page.locator("#toast")
        self.narration = page.get_by_test_id("narration")
        self.word_rows = page.locator("#tokenization .word-rows > li")

    def visit(self, fragment=""):
        """Loads the page afresh, and returns once it shows a frame."""
        self.page.goto(f"{self.server.url}#{fragment.removeprefix('#')}" if fragment else self.server.url)
        expect(self.metric("phase")).not_to_be_empty()
        self.engine_is_ready()
        return self

    def engine_is_ready(self):
        """A site shows a recording until then."""
        expect(self.page.locator("#loading")).to_be_hidden()

    def new_tab(self, fragment=""):
        """It shares this one's storage."""
        return Lab(self.page.context.new_page(), self.server).visit(fragment)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, name):
        return self.page.get_by_label(name, exact=True)

    def metric(self, name):
        return self.page.get_by_test_id(f"metric-{name}")

    def pair(self, left, right):
        """Its bar in the chart."""
        return self.page.locator(f'#pairs button[aria-label^="{left} + {right},"]')

    def click(self, *names):
        for name in names:
            self.button(name).click()

    def view(self, name):
        self.page.get_by_role("link", name=name, exact=True).click()

    def type_words(self, text):
        if not self.field("Words").is_visible():
            self.click("Custom words")
        self.field("Words").fill(text)

    def open_file(self, name, data):
        with self.page.expect_file_chooser() as chooser:
            self.field("Corpus").select_option(label="Open a file…")
        data = data.encode() if isinstance(data, str) else data
        chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})

    def download(self, *buttons):
        with self.page.expect_download() as started:
            self.click(*buttons)
        return started.value

    def shows(self, **metrics):
        for name, value in metrics.items():
            expect(self.metric(name)).to_have_text(str(value))

    def shows_words(self, *words):
        """Each word as its tokens with spaces between, such as "n e w es t _"."""
        expect(self.word_rows).to_have_count(len(words))
        tokens = [token for word in words for token in word.split()]
        expect(self.word_rows.locator(".tok:not(.ghost)")).to_have_text(tokens)

    def metrics(self):
        self.painted()  # The address changes a frame before the screen does.
        return {name: self.metric(name).text_content() for name in METRICS}

    def until(self, expression):
        """Playwright's own wait_for_function needs eval, which the page's policy forbids."""
        script = f"""async () => {{
            for (const end = performance.now() + {PATIENCE_MS}; performance.now() < end; ) {{
                if ({expression}) return true;
                await new Promise(requestAnimationFrame);
            }}
        }}"""
        assert self.page.evaluate(script), f"Never true: {expression}"

    def painted(self):
        self.page.evaluate("async () => { for (let n = 0; n < 3; n++) await new Promise(requestAnimationFrame); }")

    def rest(self):
        """Waits for what the last change of size or frame set in motion."""
        self.painted()
        self.until("document.getAnimations().every((animation) => animation.playState !== 'running')")

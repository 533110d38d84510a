"""Use the page as a person would."""

import base64
import re
from pathlib import Path

from playwright.sync_api import expect

GUTTER_LEFT, GUTTER_TOP = 26, 18

_PASTE = """([text, file]) => {
    const clipboardData = new DataTransfer();
    const bytes = file && Uint8Array.from(atob(file), (c) => c.charCodeAt(0));
    if (text !== null) clipboardData.setData("text/plain", text);
    else clipboardData.items.add(new File([bytes], "a.png"));
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""
# Glyphs and outlines cover part of a cell, so a colour counts if it fills a twentieth of one.
_CELLS_OF_COLOUR = """([colour, width, height, left, top]) => {
    const side = (document.getElementById("board-extent").offsetWidth - left) / width;
    const { scrollLeft, scrollTop } = document.getElementById("board");
    const context = document.getElementById("board-canvas").getContext("2d");
    const { data } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
    const wanted = Number.parseInt(colour.slice(1), 16);
    const counts = Array(width * height).fill(0);
    for (let n = 0; n < data.length / 4; n++) {
        if ((data[4 * n] << 16) + (data[4 * n + 1] << 8) + data[4 * n + 2] !== wanted) continue;
        const [x, y] = [n % context.canvas.width, Math.floor(n / context.canvas.width)];
        const row = Math.floor((y - top + scrollTop) / side);
        counts[row * width + Math.floor((x - left + scrollLeft) / side)]++;
    }
    return [...counts.keys()].filter((cell) => counts[cell] > side * side / 20);
}"""
_IS_IN_VIEW = """([x, y]) => document.elementFromPoint(x, y)?.id === "board-canvas" """
_TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


class Driver:
    def __init__(self, page, address):
        self.page, self.address, self.faults = page, address, []
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._note_if_error)
        page.on("request", self._note_if_foreign)

    def _note_if_error(self, message):
        if message.type == "error" and "net::ERR_" not in message.text:
            self.faults.append(message.text)

    def _note_if_foreign(self, request):
        if not request.url.removeprefix("blob:").startswith((self.address, "data:")):
            self.faults.append(request.url)

    def waits(self):
        """Wait until the page has every answer, and has drawn it."""
        self.page.evaluate(_TWO_FRAMES)
        expect(self.page.locator("main")).to_have_attribute("aria-busy", "false")
        self.page.evaluate(_TWO_FRAMES)

    def go(self, fragment):
        self.page.goto(self.address + fragment)
        self.waits()

    def press(self, name, within="body"):
        self.page.locator(within).get_by_role("button", name=name, exact=True).click()

    def enter(self, field, value):
        self.page.fill(field, str(value))
        self.page.press(field, "Enter")

    def switch(self, name, on=True):
        self.page.get_by_label(name).set_checked(on)

    def example(self, name):
        self.page.get_by_text("Examples", exact=True).click()
        self.press(name)

    def paste(self, content):
        """Paste some text, or the bytes of a file."""
        if isinstance(content, str):
            self.page.evaluate(_PASTE, [content, None])
        else:
            self.page.evaluate(_PASTE, [None, base64.b64encode(content).decode()])

    def drop(self, path):
        """Have the browser itself drop a file, as a file manager makes it do."""
        browser = self.page.context.new_cdp_session(self.page)
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            browser.send("Input.dispatchDragEvent", {"type": kind, "x": 99, "y": 99, "data": data})

    def pick_file(self, name, content):
        buffer = content.encode() if isinstance(content, str) else content
        self.page.set_input_files(
            "#file", {"name": name, "mimeType": "text/plain", "buffer": buffer}
        )

    def _size(self):
        grid = self.page.locator("#board")
        return int(grid.get_attribute("aria-colcount")), int(grid.get_attribute("aria-rowcount"))

    def _place(self, row, column):
        box = self.page.locator("#board-extent").bounding_box()
        side = (box["width"] - GUTTER_LEFT) / self._size()[0]
        x, y = GUTTER_LEFT + (column + 0.5) * side, GUTTER_TOP + (row + 0.5) * side
        return box["x"] + x, box["y"] + y

    def point(self, row, column):
        self.page.evaluate(_TWO_FRAMES)
        if not self.has_in_view(row, column):
            self.page.evaluate("document.getElementById('board').scrollIntoView({block: 'center'})")
        return self._place(row, column)

    def has_in_view(self, row, column):
        return self.page.evaluate(_IS_IN_VIEW, self._place(row, column))

    def click(self, row, column, **options):
        self.page.mouse.click(*self.point(row, column), **options)

    def drag(self, first, last):
        start, end = self.point(*first), self._place(*last)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end)
        self.page.mouse.up()

    def cells_of_colour(self, colour):
        self.waits()
        width, height = self._size()
        cells = self.page.evaluate(
            _CELLS_OF_COLOUR, [colour, width, height, GUTTER_LEFT, GUTTER_TOP]
        )
        return {divmod(cell, width) for cell in cells}

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)
        expect(self.page.locator(selector)).to_be_visible()

    def sees_no(self, selector):
        expect(self.page.locator(selector)).to_be_hidden()

    def has_rows(self, rows):
        expect(self.page).to_have_url(re.compile(f"rows={re.escape(rows)}$"))

    def saved_as(self, option):
        self.page.select_option("#save-as", option)
        self.waits()
        with self.page.expect_download() as download:
            self.page.click("#download")
        return Path(download.value.path()).read_bytes()

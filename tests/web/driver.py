"""Use the page as a person would."""

import base64
import re
from pathlib import Path

from playwright.sync_api import expect

GUTTER_LEFT, GUTTER_TOP = 26, 18

_TRANSFER = """([kind, text, file]) => {
    const data = new DataTransfer();
    if (text !== null) data.setData("text/plain", text);
    else data.items.add(new File([Uint8Array.from(atob(file), (c) => c.charCodeAt(0))], "a.png"));
    const options = { clipboardData: data, dataTransfer: data, bubbles: true, cancelable: true };
    document.body.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, options));
}"""
_PIXEL = """([x, y]) => {
    const canvas = document.getElementById("board-canvas");
    const { left, top } = canvas.getBoundingClientRect();
    const [red, green, blue] = canvas.getContext("2d").getImageData(x - left, y - top, 1, 1).data;
    return `#${[red, green, blue].map((n) => n.toString(16).padStart(2, "0")).join("")}`;
}"""


class Driver:
    def __init__(self, page):
        self.page = page

    def press(self, name, within="body"):
        self.page.locator(within).get_by_role("button", name=name, exact=True).click()

    def transfer(self, kind, content):
        """Paste or drop some text, or the bytes of a file."""
        if isinstance(content, str):
            self.page.evaluate(_TRANSFER, [kind, content, None])
        else:
            self.page.evaluate(_TRANSFER, [kind, None, base64.b64encode(content).decode()])

    def pick_file(self, name, text):
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        self.page.set_input_files("#file", file)

    def point(self, row, column, within=0.5):
        self.page.evaluate("new Promise(requestAnimationFrame)")
        self.page.locator("#board").scroll_into_view_if_needed()
        box = self.page.locator("#board-extent").bounding_box()
        side = (box["width"] - GUTTER_LEFT) / int(self.page.input_value("#width"))
        x, y = GUTTER_LEFT + (column + within) * side, GUTTER_TOP + (row + within) * side
        return box["x"] + x, box["y"] + y

    def click(self, row, column, **options):
        self.page.mouse.click(*self.point(row, column), **options)

    def sees_colour(self, row, column, colour):
        corner = self.point(row, column, within=0.18)
        self.page.wait_for_function(f"(at) => ({_PIXEL})(at) === '{colour}'", arg=corner)

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def sees_no(self, selector):
        expect(self.page.locator(selector)).to_be_hidden()

    def has_rows(self, rows):
        expect(self.page).to_have_url(re.compile(f"rows={re.escape(rows)}$"))

    def saved_as(self, option):
        self.page.select_option("#save-as", option)
        with self.page.expect_download() as download:
            self.page.click("#download")
        return Path(download.value.path()).read_bytes()

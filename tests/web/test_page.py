"""The main jobs, in Chromium."""

import re

from playwright.sync_api import expect

from ambiguity import parse_layout, parse_state
from ambiguity.render.scene import Look, heat
from tests.boards import state
from tests.formats.screenshots.drawn import MIDGAME, changed, saved, window
from tests.web.serving import hard_state

COIN_FLIP = "#v=1&size=2x2&total=1&rows=HH-11"


def test_an_example_gets_its_marks_names_and_reasons(visit):
    user = visit("")
    user.sees("#sentence", "logic gives 8 safe cells")
    user.sees("#regions", "a guess here is unavoidable); this is S_min")
    for cell, look in {(0, 15): Look.SAFE, (1, 15): Look.CERTAIN_MINE}.items():
        user.sees_colour(*cell, look.colour)
    user.click(3, 15)
    user.sees("#why", "(3,15) is a certain mine: leaving it empty would contradict 2 clues")
    user.sees("#key", "clue of the proof")
    user.click(8, 8)
    expect(user.page.locator("#layouts canvas")).to_have_count(2)
    expect(user.page.get_by_role("gridcell")).to_have_text("(8,8) unavoidable guess, in region 1")


def test_the_answer_follows_edits_by_mouse_and_keyboard_and_undo(visit):
    user = visit()
    user.click(0, 1, button="right")
    user.sees("#evidence", "Conflict: the clue")
    user.page.get_by_label("Ignore flags").check()
    user.sees("#key", "wrong flag")
    user.page.get_by_label("Ignore flags").uncheck()
    user.press("Undo")
    user.sees("#sentence", "logic gives 1 safe cell")
    user.page.focus("#board")
    for key in ("ArrowDown", "1", "Home", "h"):
        user.page.keyboard.press(key)
    user.has_rows("HHH-H11")
    user.press("Paint")
    user.press("flag", within="#palette")
    user.page.mouse.move(*user.point(0, 0))
    user.page.mouse.down()
    user.page.mouse.move(*user.point(0, 2), steps=4)
    user.page.mouse.up()
    user.has_rows("FFF-H11")
    user.page.keyboard.press("Control+z")
    user.has_rows("HHH-H11")
    for field, value in (("#width", "4"), ("#total", "7")):
        user.page.fill(field, value)
        user.page.press(field, "Enter")
    user.has_rows("HHHH-H11H")
    user.sees("#evidence", "the total of 7")


def test_a_dark_phone_is_edited_by_touch_and_fits_its_width(visit):
    phone = {"viewport": {"width": 340, "height": 700}, "has_touch": True, "color_scheme": "dark"}
    user = visit(**phone)
    user.page.touchscreen.tap(*user.point(1, 1))
    user.page.get_by_role("button", name="clue 1").tap()
    user.has_rows("HHH-111")
    user.sees_colour(1, 0, "#1d2025")
    user.page.get_by_text("New", exact=True).tap()
    user.press("Expert: 30x16, 99 mines")
    user.has_rows("-".join(["H" * 30] * 16))
    assert user.page.evaluate("document.documentElement.scrollWidth") == 340


def test_odds_and_advice_are_switched_on_and_spoilers_off(visit):
    user = visit(COIN_FLIP)
    user.page.get_by_label("Odds").check()
    user.page.get_by_label("Advised guess").check()
    user.sees_colour(0, 1, heat(0.5)[0])
    user.sees("#evidence", "Advised: (0,0) is a mine with chance 50%")
    user.page.get_by_label("No spoilers").check()
    user.sees("#sentence", "You must guess")
    user.transfer("paste", "HHH\n121")
    expect(user.page.locator("#sentence")).to_have_text("No guess is needed now.")
    user.sees_colour(0, 1, Look.HIDDEN.colour)
    user.click(0, 1)
    expect(user.page.get_by_role("gridcell")).to_have_text("(0,1) hidden")
    user.sees_no("#cell")
    user.sees_no("#evidence")


def test_a_pasted_screenshot_is_answered_only_once_its_doubts_are_settled(visit):
    user = visit()
    user.transfer("paste", saved(window(changed(MIDGAME, (4, 6), "&"), 10, 23)))
    user.sees("#sentence", "1 cell is in doubt")
    user.page.reload()
    user.sees("#doubt", "What is in (4,6)?")
    expect(user.page.locator("#screenshot-image")).to_be_visible()
    expect(user.page.locator("#screenshot .doubtful")).to_have_count(1)
    user.sees_no("#evidence")
    user.press("clue 2", within="#doubt")
    user.has_rows("-".join(MIDGAME))
    user.sees("#sentence", "No guess is needed now")


def test_other_readings_are_choices_and_a_name_stays_text(visit):
    user = visit()
    user.pick_file("<img src=x>.txt", "0 1 2\nH H H\n1 1 1\n")
    user.sees("#source", "<img src=x>.txt, read as grid")
    user.press("Read it so")
    user.has_rows("HHH-111")
    user.transfer("drop", "HX\n11")
    user.press("exploded", within="#failure")
    user.sees("#sentence", "the loss was forced")
    user.transfer("drop", "?b=43&m=04g")
    user.sees("#sentence", "Click the cell that is opened first")
    user.click(0, 0)
    user.has_rows("001H-012H-01HH")


def test_a_replay_gets_a_timeline_that_marks_its_guesses(visit):
    user = visit()
    user.page.get_by_text("Examples").click()
    user.press("The replay of a lost game")
    user.sees("#review", "The loss was forced")
    user.sees("#step", "Move 25:")
    expect(user.page.locator("#guesses button")).to_have_count(3)
    user.page.click("#guesses .needless-guess")
    user.sees("#step", "Move 8: (0,4) was a guess")
    user.sees("#sentence", "No guess is needed now")
    user.press("Next move")
    user.page.reload()
    user.sees("#step", "Move 9:")


def test_the_board_is_taken_away_as_a_file_or_an_address(visit):
    user = visit()
    user.transfer("paste", "4x3:0,0,u012")
    user.has_rows("001H-012H-01HH")
    user.press("Save…")
    assert b"certain mine" in user.saved_as("picture svg")
    assert parse_state(user.saved_as("state mine")) == state("001H/012H/01HH", 2)
    assert str(parse_layout(user.saved_as("layout mbf"))) == "....\n...*\n..*."
    address = user.page.input_value("#address")
    assert address.endswith("/#v=1&size=4x3&total=2&rows=001H-012H-01HH")


def test_the_first_version_of_the_address_is_read_whole_or_refused(visit):
    address = "#v=1&size=3x2&total=3&on=odds,ignore-flags&doubt=0,0-1,2&rows=HF*-XB8"
    user = visit(address)
    user.sees("#sentence", "2 cells are in doubt")
    assert user.page.url.endswith(address) and user.page.is_checked("#odds")
    for damaged, cause in ((address[:-4], "cut short"), ("#v=2&rows=H", "later version")):
        user.page.evaluate("(hash) => { location.hash = hash; }", damaged)
        user.sees("#failure", cause)


def test_a_large_board_scrolls_to_its_conflict_and_is_edited_there(visit):
    rows = ["H" * 100] * 100
    user = visit(f"#v=1&size=100x100&rows={'-'.join(changed(rows, (99, 99), '8'))}")
    user.sees("#evidence", "the clue at (99,99) cannot be right")
    user.click(99, 99)
    user.page.keyboard.press("0")
    user.sees("#sentence", "3 safe cells")
    user.sees_colour(98, 98, Look.SAFE.colour)


def test_slow_work_shows_and_a_newer_board_cancels_it(visit):
    user = visit()
    user.transfer("paste", str(hard_state()))
    user.sees("#activity", re.compile("Solving|Compiling"))
    with user.page.expect_event("requestfailed"):
        user.page.keyboard.press("Control+z")
    user.sees("#sentence", "logic gives 1 safe cell")
    expect(user.page.locator("#activity")).to_be_empty()


def test_a_late_answer_never_overwrites_a_newer_one(visit):
    user = visit()
    # This `fetch` cannot be cancelled, and holds its first answer back.
    user.page.evaluate("""() => {
        const real = fetch;
        window.fetch = async (url, options) => {
            if (url !== "ask") return real(url);
            window.fetch = real;
            const text = await (await real(url, { ...options, signal: null })).text();
            await new Promise((resolve) => { window.release = resolve; });
            return new Response(text);
        };
    }""")
    user.click(0, 1, button="right")
    user.page.wait_for_function("() => window.release !== undefined")
    user.press("Undo")
    user.page.get_by_label("Odds").check()
    user.sees("#evidence", "equally likely")
    user.page.evaluate("release()")
    user.page.wait_for_timeout(200)
    assert "1 safe cell" in user.page.inner_text("#sentence")

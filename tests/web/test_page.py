"""The main jobs, in Chromium."""

import io
import re
import zipfile
from itertools import product

import pytest
from playwright.sync_api import expect

from ambiguity import check_certificate, parse_layout
from ambiguity.render.scene import Look, heat
from ambiguity.web.saving import offers
from tests.formats.screenshots.drawn import CELL, MIDGAME, TOP, changed, saved, window
from tests.web.serving import Restartable, hard_state

COIN_FLIP = "#v=2&size=2x2&total=1&rows=HH-11"
PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True}
# The player flags (0,1), which is empty, and loses by a chord on (1,0).
CHORD_ON_A_WRONG_FLAG = """RawVF_Version: Rev6
Width: 2
Height: 4
Mines: 1
Board:
*0
00
00
00
Events:
0.00 lc (8 56)
0.10 lr (8 56)
1.00 rc (24 8)
1.10 rr (24 8)
2.00 mc (8 24)
2.10 mr (8 24)
"""


def large(*cells, switches=""):
    rows = ["H" * 100] * 100
    for cell, symbol in cells:
        rows = changed(rows, cell, symbol)
    return f"#v=2&size=100x100&total=900{switches}&rows={'-'.join(rows)}"


def test_each_example_shows_what_its_name_says(visit):
    user = visit("")
    user.sees("#sentence", "logic gives 8 safe cells")
    user.sees("#regions", "a guess here is unavoidable); this is S_min")
    assert (0, 15) in user.cells_of_colour(Look.SAFE.colour)
    user.click(3, 15)
    user.sees("#why", "(3,15) is a certain mine")
    user.sees("#why", "Flags were ignored, but for those that the clues prove")
    user.click(8, 8)
    expect(user.page.locator("#layouts canvas")).to_have_count(2)
    expect(user.page.get_by_role("gridcell")).to_have_text("(8,8) unavoidable guess, in region 1")
    user.page.click("#regions li:last-child button")
    user.sees("#key", "chosen region")
    user.example("An unavoidable guess")
    user.sees("#sentence", "You must guess")
    user.example("A wrong flag")
    user.sees("#verdict", "Take away 1 wrong flag: (2,3)")


def test_a_players_flag_is_a_mark_and_a_given_mine_is_a_fact(visit):
    user = visit("#v=2&size=4x2&rows=HHHH-1HH0")
    user.click(0, 0, button="right")
    user.click(1, 0, button="right")
    user.has_rows("PHHH-1HH0")
    user.page.reload()
    assert user.cells_of_colour(Look.SAFE.colour) == {(0, 2), (0, 3), (1, 2)}
    user.click(0, 0)
    user.page.keyboard.press("g")
    user.sees("#sentence", "3 safe cells, and 2 more if the flag at (0,0) is right")
    user.switch("Ignore flags")
    user.sees("#key", "flag, not proved")
    assert len(user.cells_of_colour(Look.SAFE.colour)) == 3


def test_addresses_of_both_versions_are_read_whole_or_refused(visit):
    address = "size=3x2&total=3&on=odds,ignore-flags&doubt=0,0-1,2&rows=HF*-XB8"
    user = visit(f"#v=1&{address}")
    user.sees("#sentence", "2 cells are in doubt")
    assert user.page.url.endswith(f"#v=2&{address}") and user.page.is_checked("#odds")
    user.go("#v=1&size=3x2&rows=HFH-121")
    for damaged, cause in ((f"#v=1&{address[:-4]}", "cut short"), ("#v=3&rows=H", "later version")):
        user.go(damaged)
        user.sees("#failure", cause)
        assert user.page.url.endswith(damaged)


def test_a_typed_number_takes_effect_before_a_click_and_can_be_undone(visit):
    user = visit()
    user.enter("#total", 7)
    user.sees("#verdict", "the total of 7")
    user.page.keyboard.press("Control+z")
    user.sees("#sentence", "logic gives 1 safe cell")
    expect(user.page.locator("#total")).to_have_value("")
    user.press("flag", within="#palette")
    user.page.fill("#width", "5")
    user.click(0, 1)
    user.has_rows("HPHHH-121HH")


def test_the_keyboard_keeps_its_place(visit):
    user = visit()
    user.click(0, 0)
    user.press("clue 1", within="#palette")
    for key in ("ArrowRight", "2", "End", "f"):
        user.page.keyboard.press(key)
    user.has_rows("12P-121")
    user.press("Undo")
    user.page.focus("#redo")
    user.page.keyboard.press("Enter")
    user.has_rows("12P-121")
    expect(user.page.locator("#redo")).to_be_focused()


def test_quick_painting_leaves_no_gap_and_no_trailing_address(visit):
    user = visit(f"#v=2&size=25x3&rows={'-'.join(['H' * 25] * 3)}")
    user.press("flag", within="#palette")
    user.drag((0, 0), (0, 24))
    (left, top), (right, bottom) = user.point(1, 0), user.point(2, 24)
    for y, column in product((top, bottom), range(25)):
        user.page.mouse.click(left + (right - left) * column / 24, y)
    assert user.page.evaluate("location.hash").endswith("-".join(["P" * 25] * 3))


def test_odds_and_advice_ask_for_a_total_or_a_density(visit):
    user = visit("#v=2&size=4x1&on=odds,advice&rows=H1HH")
    user.press("Enter a density")
    user.page.keyboard.type("0.25\n")
    assert user.cells_of_colour(heat(0.25)[0]) == {(0, 3)}
    user.sees("#evidence", "Advised: (0,3)")
    user.go("#v=2&size=4x1&on=total-unread&rows=H1HH")
    user.sees("#sentence", "the total might")
    user.press("Enter the total")
    user.page.keyboard.type("1\n")
    user.sees("#sentence", "logic gives 1 safe cell")


def test_no_spoilers_lets_nothing_through(visit):
    user = visit(COIN_FLIP)
    user.switch("No spoilers")
    user.sees("#sentence", "You must guess")
    user.paste("http://localhost:1/#v=2&size=3x2&on=odds&rows=HHH-121")
    user.has_rows("HHH-121")
    for key in "fg":
        user.click(0, 1)
        user.page.keyboard.press(key)
        assert user.cells_of_colour(Look.SAFE.colour) == set()
        assert user.page.inner_text("#verdict").strip() == "No guess is needed now."
    user.sees_no("#evidence")
    expect(user.page.locator("#why")).to_be_empty()
    user.paste("4x3:0,0,u012")
    user.has_rows("001H-012H-01HH")
    user.press("Save…")
    assert b"safe" not in user.saved_as("picture svg")
    user.page.select_option("#save-as", "layout mbf")
    user.sees("#save-notes", "would give the mines away")


def test_each_step_of_a_reason_is_drawn_alone(visit):
    user = visit("#v=2&size=5x2&rows=HHHHH-H121H")
    all_safe = user.cells_of_colour(Look.SAFE.colour)
    user.click(0, 2)
    first, second = (user.page.locator("#why button").nth(place) for place in (0, 1))
    first.click()
    assert user.cells_of_colour(Look.SAFE.colour) == {(0, 0), (1, 0)}
    assert user.cells_of_colour(Look.CERTAIN_MINE.colour) == {(0, 3)}
    user.sees("#key", "shared cell")
    second.click()
    assert user.cells_of_colour(Look.SAFE.colour) == {(0, 2), (0, 4), (1, 4)}
    user.press("Save…")
    assert b"clue of the step" in user.saved_as("picture svg")
    user.page.keyboard.press("Escape")
    user.click(0, 3)
    assert user.cells_of_colour(Look.SAFE.colour) == all_safe


def test_a_hint_gives_away_only_as_much_as_was_asked_for(visit):
    user = visit("#v=2&size=5x2&on=no-spoilers&rows=HHHHH-H121H")
    user.press("Is there a move?")
    user.sees("#hint", "Yes: logic gives a safe cell.")
    assert "clue of" not in user.page.inner_text("#key")
    user.press("Where?")
    user.sees("#key", "clue of the proof")
    assert user.cells_of_colour(Look.SAFE.colour) == set()
    assert "is safe" not in user.page.inner_text("#hint")
    user.press("Why?")
    user.page.locator("#hint-lines button", has_text="1-2-1").click()
    assert user.cells_of_colour(Look.SAFE.colour) == {(0, 0), (1, 0)}
    user.paste("HH\n11")
    user.has_rows("HH-11")
    assert user.cells_of_colour(Look.SAFE.colour) == set()
    user.press("Is there a move?")
    user.sees("#hint", "No: logic gives no safe cell here.")
    user.press("Put the hint away")
    expect(user.page.locator("#hint-lines")).to_be_empty()


def test_a_dropped_screenshot_is_answered_once_its_doubts_are_settled(visit, tmp_path):
    user = visit()
    rows = changed(changed(MIDGAME, (2, 4), "&"), (0, 7), "%")
    (path := tmp_path / "game.png").write_bytes(saved(window(rows, 6, 23)))
    user.drop(path)
    user.sees("#sentence", "2 cells are in doubt")
    user.page.reload()
    user.click(2, 4)
    user.sees("#doubt", "What is in (2,4)?")
    expect(user.page.locator("#screenshot .doubtful")).to_have_count(2)
    user.sees_no("#evidence")
    user.page.locator("#doubt").get_by_role("button", name="flag").dblclick()
    user.sees("#doubt", "What is in (0,7)?")
    user.press("hidden", within="#doubt")
    user.has_rows("-".join(MIDGAME).replace("F", "P"))
    expect(user.page.locator("#total")).to_have_value(str(6 + "".join(MIDGAME).count("F")))
    user.sees("#sentence", "No guess is needed now")
    user.page.drag_and_drop("#screenshot-image", "#verdict")
    user.sees_no("#failure")


def test_an_edge_is_asked_about_first_and_then_each_look_of_cell_once(visit):
    user = visit()
    rows = ["001FHHHKH", "0012HHHHH", "0001F3HKH", "111112HHH", *["H" * 9] * 3]
    user.paste(saved(window(rows, 8, 31).crop((0, 0, 350, TOP + 7 * CELL))))
    user.sees("#failure", "Does the board go on beyond the bottom edge")
    user.has_rows("HHH-121")
    user.sees("#aside", "still the earlier board")
    user.press("No, it ends at the bottom")
    user.sees("#doubt", "What is in (0,7), and in 1 more like it?")
    before = int(user.page.input_value("#total"))
    user.press("hidden", within="#doubt")
    user.has_rows("-".join(rows).replace("F", "P").replace("K", "H"))
    expect(user.page.locator("#total")).to_have_value("10")
    user.press("Undo")
    expect(user.page.locator("#total")).to_have_value(str(before))
    user.press("flag", within="#doubt")
    expect(user.page.locator("#total")).to_have_value("12")


def test_a_part_of_a_board_is_not_said_to_need_a_guess(visit):
    user = visit()
    rows = ["HHHHHHHHH", "H1HH2HH3H", "HHHHHHHHH", "HHHHHHHHH", "H2HH1HH2H", *["H" * 9] * 2]
    user.paste(saved(window(rows, 10, 31).crop((0, 0, 350, TOP + 7 * CELL))))
    user.press("Yes, it goes on at the bottom")
    user.sees("#sentence", "No cell is safe in the part that is seen")
    user.page.wait_for_url("**/*on=part*")
    visit(user.page.url[user.page.url.index("#") :]).sees("#sentence", "in the part that is seen")


def test_cells_are_pasted_as_a_spreadsheet_puts_them_on_the_clipboard(visit):
    user = visit(permissions=["clipboard-read", "clipboard-write"])
    user.page.evaluate("""async () => {
        const canvas = new OffscreenCanvas(60, 40);
        canvas.getContext("2d");
        const text = (content, type) => new Blob([content], { type });
        await navigator.clipboard.write([new ClipboardItem({
            "text/plain": text("H\\tH\\r\\n1\\t1\\r\\n", "text/plain"),
            "text/html": text("<table><tr><td>H<td>H<tr><td>1<td>1</table>", "text/html"),
            "image/png": await canvas.convertToBlob(),
        })]);
    }""")
    user.page.keyboard.press("Control+v")
    user.has_rows("HH-11")


def test_a_question_about_a_reading_has_a_button_for_each_answer(visit):
    user = visit()
    user.pick_file("<img src=x>.txt", "HX\nX2\n")
    user.sees("#failure", "<img src=x>.txt leaves a question")
    user.has_rows("HHH-121")
    user.page.locator("#failure").get_by_role("button", name="hidden").click()
    user.has_rows("HH-H2")
    user.sees("#source", "<img src=x>.txt, read as grid")
    for text, rows in (("HH\n11", "HH-11"), ("1H\nHH", "1H-HH")):
        user.press("Paste…")
        user.page.keyboard.insert_text(text)
        user.press("Read")
        user.has_rows(rows)


def test_a_layout_gets_its_first_click_and_each_board_of_a_file_its_own(visit):
    user = visit()
    user.paste("?b=43&m=04g\n?b=43&m=04g\n")
    user.sees("#sentence", "Click the cell that is opened first")
    user.page.focus("#board")
    user.page.keyboard.press("Escape")
    user.click(0, 0)
    user.has_rows("001H-012H-01HH")
    user.enter("#pager input", 2)
    user.sees("#sentence", "Click the cell that is opened first")
    user.enter("#pager input", 1)
    user.has_rows("001H-012H-01HH")


@pytest.mark.parametrize("fatal", "X*")
def test_a_lost_board_says_first_whether_the_loss_was_avoidable(visit, fatal):
    user = visit()
    user.paste(f"Mines: 2\n001{fatal}\n012H\n01*H")
    if fatal == "*":
        user.sees("#sentence", "Which mine ended the game?")
        assert user.cells_of_colour(Look.SAFE.colour) == set()
        user.click(0, 3)
    user.sees("#sentence", "The loss was avoidable")
    assert user.cells_of_colour(Look.SAFE.colour) == {(2, 3)}
    user.has_rows("001X-012H-01*H")
    user.press("Next move")
    assert user.cells_of_colour(Look.EXPLODED.colour) == {(0, 3)}


def test_a_replay_keeps_its_place_through_an_edit_a_reload_and_back(visit):
    user = visit()
    user.example("The replay of a lost game")
    user.sees("#sentence", "The loss was forced")
    user.sees("#step", "Move 25:")
    expect(user.page.locator("#guesses button")).to_have_count(3)
    user.page.click("#guesses .needless-guess")
    user.sees("#step", "Move 8: (0,4) was a guess")
    user.click(8, 11, button="right")
    user.sees("#review", "before your edit")
    user.press("Next move")
    user.page.reload()
    user.sees("#step", "Move 9:")
    for elsewhere in (user.address + COIN_FLIP, "about:blank"):
        user.page.goto(elsewhere)
        user.page.go_back()
        user.sees("#step", "Move 9:")
    user.enter("#width", 13)
    user.sees_no("#timeline")
    user.sees_no("#review")


def test_each_saved_format_opens_again_and_no_wrong_flag_becomes_a_fact(visit):
    user = visit()
    user.paste(CHORD_ON_A_WRONG_FLAG)
    user.sees("#sentence", "The loss was forced")
    user.has_rows("HP-11-00-00")
    user.press("Save…")
    picture = user.saved_as("picture svg").decode()
    assert all(words in picture for words in ("loss was forced", "fatal move", "flag, not proved"))
    user.sees("#save-notes", "cannot be opened")
    states = [user.saved_as(f"state {name}") for name in offers()["stateFormats"]]
    layouts = [user.saved_as(f"layout {name}") for name in offers()["layoutFormats"]]
    user.press("Close")
    for number, content in enumerate(states + layouts):
        user.pick_file(f"file{number}", content)
        user.sees("#source-name", f"file{number}")
        if content in states:
            user.sees("#sentence", "You must guess")
        else:
            assert str(parse_layout(content)) == "*.\n..\n..\n.."
            user.sees("#sentence", re.compile("You must guess|Click the cell that is opened first"))


def test_a_saved_certificate_holds_and_is_no_way_round_no_spoilers(visit, tmp_path):
    user = visit("#v=2&size=3x2&rows=HPH-121")
    user.press("Save…")
    zipfile.ZipFile(io.BytesIO(user.saved_as("state certificate"))).extractall(tmp_path)
    audit = check_certificate(tmp_path / "certificate")
    assert (audit.holds, audit.safe, audit.certain_mines) == (True, 1, 2)
    user.press("Close")
    user.switch("No spoilers")
    user.press("Save…")
    user.sees("#save-notes", "gives the cells away")
    expect(user.page.locator("#download")).to_be_hidden()


def test_a_saved_picture_has_what_the_page_shows_and_copied_is_not_left_over(visit):
    user = visit("#v=2&size=4x1&total=2&on=odds,advice&rows=H1HH", permissions=["clipboard-write"])
    user.press("Save…")
    picture = user.saved_as("picture svg").decode()
    assert all(words in picture for words in (">50<", "advised click", "certain mine"))
    assert user.saved_as("picture png").startswith(b"\x89PNG")
    user.press("Copy")
    user.sees("#copied", "Copied.")
    user.page.select_option("#save-as", "state analysis")
    user.sees("#save-notes", "JSMinesweeper/")
    user.sees_no("#copied")


def test_on_a_large_board_what_changed_comes_into_view(visit):
    user = visit(large(((99, 99), "8")))
    user.sees("#verdict", "the clue at (99,99) cannot be right")
    user.click(99, 99)
    for action in ("0", "Control+z", "Control+y"):
        user.page.evaluate("document.getElementById('board').scrollTo(0, 0)")
        user.page.keyboard.press(action)
        user.waits()
        assert user.has_in_view(99, 99)
    user.page.evaluate("document.getElementById('board').scrollTo(900, 900)")
    user.switch("Odds")
    user.waits()
    assert user.page.evaluate("document.getElementById('board').scrollTop") == 900
    user.switch("Advised guess")
    user.waits()
    assert user.has_in_view(98, 98)


def test_on_a_phone_everything_can_be_seen_and_done(visit):
    user = visit(color_scheme="dark", **PHONE)
    user.page.touchscreen.tap(*user.point(0, 1))
    expect(user.page.locator("#why p").first).to_be_in_viewport()
    assert user.has_in_view(0, 1)
    user.page.get_by_role("button", name="clue 1").tap()
    user.has_rows("H1H-121")
    user.press("Select no cell")
    user.enter("#width", 0)
    expect(user.page.locator("#failure")).to_be_in_viewport(ratio=1)
    user.page.get_by_text("New", exact=True).tap()
    expect(user.page.locator("#sizes")).to_be_in_viewport(ratio=1)
    user.example("The replay of a lost game")
    user.sees("#step", "Move 25")
    assert user.page.evaluate("document.documentElement.scrollWidth") == 320
    user.go(large())
    user.press("Fit")
    user.point(50, 50)
    assert user.has_in_view(0, 0) and user.has_in_view(99, 99)


def test_zooming_in_goes_on_at_any_zoom_of_the_browser(visit):
    user = visit(large(), device_scale_factor=0.9)
    user.press("Fit")
    for name in ["Zoom out"] * 3 + ["Zoom in"] * 9:
        user.press(name)
    assert user.page.locator("#board-extent").bounding_box()["width"] > 1000


def test_the_page_says_that_the_server_is_gone_and_asks_again(visit):
    with Restartable().start() as server:
        user = visit(COIN_FLIP, server.address)
        server.stop()
        user.example("The replay of a lost game")
        user.sees("#waiting", "The server does not answer")
        server.start()
        user.sees("#sentence", "The loss was forced")
        user.sees_no("#waiting")


def test_slow_work_shows_and_a_newer_board_cancels_it(visit):
    user = visit()
    user.paste(str(hard_state()))
    user.sees("#activity", re.compile("Solving|Compiling"))
    user.sees("#sentence", "Solving")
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
            window.fetch = real;
            const text = await (await real(url, { ...options, signal: null })).text();
            await new Promise((resolve) => { window.release = resolve; });
            return new Response(text);
        };
    }""")
    user.enter("#total", 7)
    user.page.wait_for_function("() => window.release !== undefined")
    user.press("Undo")
    user.waits()
    user.page.evaluate("release()")
    user.page.wait_for_timeout(200)
    assert "1 safe cell" in user.page.inner_text("#sentence")

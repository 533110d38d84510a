from xml.etree import ElementTree

from ambiguity import parse_state
from ambiguity.board.cells import mask_of
from ambiguity.render.picture import as_svg
from ambiguity.render.scene import Look, Outline, Panel, Scene
from ambiguity.render.terminal import as_spans

SIZE = (2, 3)
SCENE = Scene(
    (
        Panel(
            parse_state("H2H\n1H3").cells,
            looks={Look.FORCED: mask_of([(0, 0)], SIZE), Look.UNAVOIDABLE: mask_of([(0, 2)], SIZE)},
            outlines={
                Outline.MAIN: (mask_of([(0, 1)], SIZE), "need more"),
                Outline.CONTRAST: (mask_of([(1, 2)], SIZE), "allow fewer"),
            },
        ),
    ),
)


def test_text_tells_two_outlines_and_two_kinds_of_guess_apart():
    _, first, second, key = "".join(text for text, _ in as_spans(SCENE, 80)).splitlines()
    assert (first, second) == ("0  ! [2] % ", "1  1  ? {3}")
    assert key.endswith("% unavoidable guess   [ ] need more   { } allow fewer")


def test_a_picture_gives_the_two_outlines_other_shapes_and_explains_both():
    svg = ElementTree.fromstring(as_svg(SCENE))
    paths = {element.get("stroke"): element.get("d") for element in svg}
    assert paths[Outline.MAIN.colour].count(" ") != paths[Outline.CONTRAST.colour].count(" ")
    assert {"need more", "allow fewer", "!", "%", "unavoidable guess"} <= set(svg.itertext())

"""The scene for advice: the best few candidates on the board."""

from ambiguity.board.cells import mask_of
from ambiguity.board.state import marked_codes, size_of
from ambiguity.guessing.advice import Advice
from ambiguity.render.scene import Look, Panel, Scene


def of_advice(advice: Advice) -> Scene:
    size = size_of(advice.state)
    chances = {candidate.cell: candidate.mine_chance for candidate in advice.candidates}
    ranked = list(chances)
    advised, others = mask_of(ranked[:1], size), mask_of(ranked[1:], size)
    asked = None
    if advice.asked is not None and advice.asked.cell != advice.cell:
        asked = advice.asked.cell
        chances[asked] = advice.asked.mine_chance
    looks = {
        Look.SAFE: mask_of((cell for cell in chances if chances[cell] == 0), size),
        Look.CERTAIN_MINE: mask_of((cell for cell in chances if chances[cell] == 1), size),
    }
    panel = Panel(
        marked_codes(advice.state),
        looks=looks,
        outlined=advised,
        contrasted=others,
        asked=asked,
        pictured_chances={cell: chance for cell, chance in chances.items() if 0 < chance < 1},
        focus=advised,
    )
    return Scene((panel,), outline_means="advised", contrast_means="other candidate")

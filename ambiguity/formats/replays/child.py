"""Parse a replay from standard input with ms_toollib, and write what it holds as JSON.

This runs as a process of its own, since the library aborts on a damaged file.
"""

import json
import sys


def main(kind: str) -> None:
    import ms_toollib

    video = getattr(ms_toollib, f"{kind.title()}Video")(raw_data=sys.stdin.buffer.read())
    # `analyse` is left out: it would keep a copy of the board for every move.
    video.parse()
    mice = (item.event.unwrap_mouse() for item in video.events if item.event.is_mouse())
    ends = (item.event.unwrap_game_state() for item in video.events if item.event.is_game_state())
    answer = {
        "is_completed": video.is_completed,
        "ends": [end.game_state for end in ends],
        "mines": [[number == -1 for number in row] for row in video.board],
        "total": video.mine_num,
        "cell_pixels": video.pix_size,
        "events": [(mouse.mouse, mouse.x, mouse.y) for mouse in mice if mouse.mouse != "mv"],
    }
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1])

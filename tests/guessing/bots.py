"""Players for the tests, in a module that workers can import."""

from ambiguity import analyze


def hidden_cells(state):
    return [
        (r, c) for r in range(state.height) for c in range(state.width) if state.cells[r, c] == 10
    ]


def first_hidden(state):
    return hidden_cells(state)[0]


def last_hidden(state):
    return hidden_cells(state)[-1]


def talkative(state):
    print("thinking", flush=True)
    return first_hidden(state)


def careful(state):
    found = analyze(state)
    return min(found.safe or found.undetermined)


def upset_by_a_three(state):
    if state.cells[0, 0] == 3:
        raise ValueError("a three\nin the corner")
    return first_hidden(state)

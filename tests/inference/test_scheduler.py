from ambiguity.inference.methods.scheduler import WAIT, take_turns


def test_no_step_gets_far_ahead_of_the_one_that_finishes():
    done = {"quick": 0, "endless": 0}

    def step(name, work):
        while True:
            yield work
            done[name] += work

    turns = take_turns([step("endless", 7), step("quick", 2)], lambda: done["quick"] >= 100)
    assert sum(turns) == done["quick"] + done["endless"]
    assert 100 - 7 <= done["endless"] <= 100 + 7


def test_a_step_that_waited_does_not_catch_up_at_the_others_cost():
    log = []

    def steady():
        while True:
            yield 1
            log.append("steady")

    def late():
        while len(log) < 50:
            yield WAIT
        while True:
            yield 1
            log.append("late")

    list(take_turns([steady(), late()], lambda: len(log) == 70))
    assert log[50:].count("late") in (9, 10, 11)


def test_every_step_is_closed_at_the_end():
    closed = []

    def step():
        try:
            while True:
                yield 1
        finally:
            closed.append(True)

    rounds = iter(range(5))
    steps = [step(), step()]
    list(take_turns(steps, lambda: next(rounds) == 4))
    assert closed == [True, True]

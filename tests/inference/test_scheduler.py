from ambiguity.inference.methods.scheduler import WAIT, schedule


def test_no_method_gets_far_ahead_of_the_one_that_finishes():
    done = {"quick": 0, "endless": 0}

    def method(name, work):
        while True:
            yield work
            done[name] += work

    list(schedule([method("endless", 7), method("quick", 2)], lambda: done["quick"] >= 100))
    assert 100 - 7 <= done["endless"] <= 100 + 7


def test_a_method_that_waited_does_not_catch_up_at_the_others_cost():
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

    list(schedule([steady(), late()], lambda: len(log) == 70))
    assert log[50:].count("late") in (9, 10, 11)


def test_every_method_is_closed_at_the_end():
    closed = []

    def method():
        try:
            while True:
                yield 1
        finally:
            closed.append(True)

    rounds = iter(range(5))
    methods = [method(), method()]
    list(schedule(methods, lambda: next(rounds) == 4))
    assert closed == [True, True]

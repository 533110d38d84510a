"""Arguments, warnings, and searches that are stopped and resumed."""

import warnings
from functools import partial

import pytest

from ambiguity import (
    InputError,
    NoAnswerError,
    StateShape,
    load_catalogue,
    search_patterns,
    search_states,
)
from ambiguity.census.certificate import certify_minimal, minimal_parts
from ambiguity.checker.check import check_certificate
from ambiguity.runner.running import Runner

SEARCHES = [search_patterns, partial(search_patterns, minimal=False), search_states]


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize(
    "wrong",
    [
        *({"max_mines": value} for value in ("7", 7.0, None, True, 0, 31)),
        *({"where": value} for value in ("wall", ["plane"], None)),
        *({"jobs": value} for value in ("2", 0)),
        *({name: 3} for name in ("scheduler", "resume", "certificate", "progress")),
    ],
)
def test_a_wrong_argument_is_refused_before_any_work(search, wrong):
    with pytest.raises(InputError):
        next(search(**{"max_mines": 7} | wrong))


@pytest.mark.parametrize(("where", "picture"), [("wall", "?F\nFF"), ("corner", 7)])
def test_a_state_needs_a_setting_and_a_picture(where, picture):
    with pytest.raises(InputError):
        StateShape(where, picture)


def test_minimal_is_a_truth_value():
    with pytest.raises(InputError, match="minimal"):
        search_patterns(7, minimal="no")


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize(("where", "quick"), [("plane", 13), ("edge", 8), ("corner", 6)])
def test_only_a_long_search_warns_of_its_time(search, where, quick):
    with pytest.warns(UserWarning, match=r"expected to take [\d,]+ (days|years)"):
        search(quick + 8, where=where)
    with warnings.catch_warnings(action="error"):
        search(quick, where=where)


def stop_at(stage):
    def progress(title, done, _):
        if (title, done) == (stage, 3):
            raise KeyboardInterrupt

    return progress


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("stage", ["corner, 4 mines", "proofs"])
def test_a_stopped_search_goes_on_where_it_was(tmp_path, search, stage):
    folder = tmp_path / "proof"
    run = partial(search, 4, where="corner", resume=tmp_path / "resume", certificate=folder)
    with pytest.raises(KeyboardInterrupt):
        list(run(progress=stop_at(stage)))
    assert not (folder / "README.md").exists()
    first = {}
    resumed = list(run(progress=lambda title, done, _: first.setdefault(title, done)))
    assert first[stage] == 3 and resumed == list(search(4, where="corner"))
    assert check_certificate(folder).faults == []


def test_a_resume_file_serves_only_its_own_kind_of_search(tmp_path):
    list(search_states(6, resume=tmp_path / "resume"))
    assert len(list(search_patterns(7, minimal=False, resume=tmp_path / "resume"))) == 4
    with pytest.raises(InputError, match="other settings"):
        list(search_patterns(6, resume=tmp_path / "resume"))


def test_the_proofs_of_another_kind_are_not_taken_for_finished(tmp_path):
    list(search_states(7, certificate=tmp_path))
    list(search_patterns(7, certificate=tmp_path, resume=tmp_path / "resume"))
    outcome = check_certificate(tmp_path)
    assert (outcome.claim.kind, outcome.faults) == ("minimal patterns", [])


def test_workers_find_the_same_states():
    assert list(search_states(4, where="corner", jobs=2)) == list(search_states(4, where="corner"))


def test_a_list_that_lacks_a_shape_gets_no_certificate(tmp_path):
    *shapes, _ = load_catalogue(where="plane", max_mines=8)
    with Runner({}) as runner, pytest.raises(NoAnswerError, match="not complete"):
        certify_minimal(tmp_path, minimal_parts("plane", 8), shapes, runner, resume=False)
    assert not (tmp_path / "README.md").exists()


@pytest.mark.parametrize(("where", "mines"), [("plane", 8), ("edge", 5), ("corner", 3)])
def test_counts_are_searched_in_pairs_unless_a_resume_file_keeps_each(tmp_path, where, mines):
    def run(**options):
        titles = {}
        shapes = search_patterns(
            mines, where=where, progress=lambda title, *_: titles.setdefault(title), **options
        )
        return list(shapes), list(titles)[-2]

    in_pairs, one_by_one = run(), run(resume=tmp_path / "resume")
    assert in_pairs == (one_by_one[0], f"{where}, {mines - 2} mines")
    assert one_by_one[1] == f"{where}, {mines - 1} mines"

"""`ambiguity states`."""

from ambiguity.census.search import search_states
from ambiguity.cli import options as o
from ambiguity.cli.output import deliver, progress_bar, say, say_json, say_table, write_csv
from ambiguity.cli.searches import ListFiles, SearchOptions, note_certificate, searches
from ambiguity.reports import state_lists as report


def _say(listed: report.StateList, counts_only: bool) -> None:
    if not counts_only:
        for state in listed.states:
            say(*report.state_lines(state), "")
        say(report.STATE_KEY if listed.states else "There is no such state.")
    say(report.scope_line(listed))
    say_table(("where", "mines", "shapes", "states"), report.state_counts(listed))


def _write(listed: report.StateList, files: ListFiles) -> None:
    if files.csv is not None:
        rows = [report.state_row(state) for state in listed.states]
        write_csv(files.csv, rows, report.CSV_COLUMNS)
    if files.b_file is not None:
        deliver(report.states_b_file(listed, oriented=False), files.b_file)
    if files.oriented_b_file is not None:
        deliver(report.states_b_file(listed, oriented=True), files.oriented_b_file)


@searches
def command(search: SearchOptions, files: ListFiles, as_json: o.Json = False) -> None:
    """Search for every connected ambiguous state.

    Example: ambiguity states --max-mines 5 --where corner
    """
    with progress_bar() as progress:
        found = list(search_states(**search._asdict(), progress=progress))
    listed = report.StateList(found, search.where, search.max_mines)
    _write(listed, files)
    if as_json:
        say_json(report.states_json(listed))
    else:
        _say(listed, counts_only=any(files))
    note_certificate(search.certificate)

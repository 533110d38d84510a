import pytest

from ambiguity import InputError
from ambiguity.bench.families.dimacs_reader import parse_dimacs


@pytest.mark.parametrize(
    "text",
    [
        "p cnf 4 2\n1 -2 0\n3 0\n",
        "c a comment\r\n\r\np  cnf\t4 2 \r\n1\r\nc within a clause\r\n -2 0 +3 0",
        "p cnf 4 2\r1 -2 0\r3",
        "p cnf 4 2\n 1 -2 0\n3 0\n%\n0\n",
        "c a page break \f does not end a comment\np cnf 4 2\n1 -2 0\n3 0\n",
    ],
)
def test_the_ways_to_write_one_formula(text):
    formula = parse_dimacs(text)
    assert (formula.variables, formula.clauses) == (4, [[1, -2], [3]])


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "starts with"),
        ("1 2 0", "starts with"),
        ("p wcnf 2 1\n5 1 2 0", "starts with"),
        ("p cnf 2 2\n1 2 0", "is 2, but 1 follow"),
        ("p cnf 2 1\n1 2 0\n0", "is 1, but 2 follow"),
        ("p cnf 2 1\n1 -3 0", "line 2: -3 is beyond"),
        ("p cnf 20 1\n1_0 0", "line 2: '1_0' is no literal"),
        ("p cnf 16000000 1\n1 0", "variables are beyond the limit"),
        ("p cnf 1 16000000\n1 0", "clauses are beyond the limit"),
        pytest.param("p cnf 1 1\n" + "1 " * 1_000_001, "literals are beyond", id="literals"),
        ("c\np cnf 2 1\nc\n1 2-1 0", "line 4: '2-1' is no literal"),
        ("p cnf 2 1\n", "is 1, but 0 follow"),
        ("p cnf 2 1\nx1 2 0", "no literal"),
        ("p cnf 2 1\np cnf 2 1\n1 0", "no literal"),
    ],
)
def test_a_faulty_formula_is_refused(text, complaint):
    with pytest.raises(InputError, match=complaint):
        parse_dimacs(text)

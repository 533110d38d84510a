import pytest

from ambiguity.formats.choices import Choices, symbol_codes
from ambiguity.formats.recogniser import recognise
from ambiguity.formats.text import Content


@pytest.fixture
def reading_of():
    def read(source, symbols=None, **choices):
        return recognise(Content(source), None, Choices(symbol_codes(None, symbols), **choices))[1]

    return read

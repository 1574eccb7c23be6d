import pytest
from hypothesis import strategies as st

from bpelab import InputError
from tests.accepting import check_accepted


def refuse(source):
    raise InputError("No.")


def test_a_reader_that_refuses_everything_fails():
    with pytest.raises(AssertionError, match="Only 0"):
        check_accepted(st.booleans(), refuse, print, at_least=1)


def test_a_refusal_after_reading_fails():
    with pytest.raises(InputError):
        check_accepted(st.booleans(), str, refuse, at_least=0)

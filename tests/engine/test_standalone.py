import pytest

import bpelab
from bpelab._errors import InputError
from tests.books import book


def test_an_html_export_holds_200_merges_and_no_more():
    assert bpelab.train(book(600), merges=200).export("html").lower().startswith("<!doctype html>")
    with pytest.raises(InputError, match="up to 200 merges, and this run has 201"):
        bpelab.train(book(600), merges=201).export("html")

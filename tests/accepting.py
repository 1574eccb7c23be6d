"""For property tests of a reader that may refuse its input, which would otherwise pass if it refused everything."""

from hypothesis import given, settings

from bpelab import InputError


def check_accepted(inputs, read, check, *, effort=1, at_least):
    """Passes each of the strategy's `inputs` to `read`, and what that returns to `check`.

    Only `read` may refuse, and only with an InputError. It must accept `at_least` different inputs.
    `effort` multiplies the profile's number of examples.
    """
    accepted = set()

    @settings(max_examples=effort * settings().max_examples)
    @given(inputs)
    def attempt(source):
        try:
            result = read(source)
        except InputError:
            return
        check(result)
        accepted.add(source)

    attempt()
    assert len(accepted) >= at_least, f"Only {len(accepted)} inputs were accepted."

"""The check that every other browser test relies on."""


def test_console_errors_page_errors_and_refused_loads_are_noticed(lab, watch):
    page = lab.new_tab().page
    with page.expect_console_message():
        page.evaluate("console.error('logged')")
    with page.expect_event("pageerror"):
        page.evaluate("setTimeout(() => { throw new Error('thrown'); })")
    with page.expect_console_message():
        page.evaluate("fetch('missing')")
    faults, watch.faults = watch.faults, []
    assert len(faults) == 3
    assert all(cause in fault for cause, fault in zip(("logged", "thrown", "404"), faults, strict=True))

"""A pytest plugin that makes a skipped test fail, unless the skip was asked for with `--allow-skip=NAME,NAME`.

A skip's name is the start of its reason, up to the colon: `latex: pdflatex is not installed`.
"""

import pytest


def pytest_addoption(parser):
    parser.addoption(
        "--allow-skip",
        action="append",
        default=[],
        metavar="NAMES",
        help="skip the tests that lack one of these: firefox, gunicorn, latex, models, nginx, posix, webkit",
    )


def _fail_unless_allowed(report, config):
    if report.skipped and not hasattr(report, "wasxfail"):
        reason = report.longrepr[2].removeprefix("Skipped: ")
        name = reason.partition(":")[0]
        if name not in ",".join(config.getoption("allow_skip")).split(","):
            report.outcome = "failed"
            report.longrepr = f"Cannot run ({reason}). To go without it: scripts/test --allow-skip={name}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    return _fail_unless_allowed((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _fail_unless_allowed((yield), collector.config)

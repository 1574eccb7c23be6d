import threading
from functools import partial

import pytest

from bpelab.engine.preparing import prepare
from bpelab.protocol.replies import Failure, Progress
from tests import oracle
from tests.books import book
from tests.engine.viewer import PATIENCE, Viewer


@pytest.fixture
def jobs(services, gate, monkeypatch):
    """Every job that is started. Their workers wait at the gate."""
    started, start = [], services.workers.start
    monkeypatch.setenv("PYTHONPATH", gate.environment["PYTHONPATH"])
    monkeypatch.setattr(services.workers, "start", lambda *given: started.append(start(*given)) or started[-1])
    return started


def begin(viewer, text=None):
    """Returns once a worker has the book."""
    viewer.post("text", (text or book()).encode())
    viewer.until(lambda: any(progress.stage == "reading" for progress in viewer.all(Progress)))


def finish(viewer):
    viewer.until(lambda: viewer.frame.ack == viewer.seq)


def test_a_small_corpus_needs_no_worker(viewer, jobs):
    viewer.use("hug 3")
    assert (viewer.summary.words, jobs) == (1, [])


def test_the_old_run_stays_until_the_worker_is_done(viewer, jobs, gate):
    viewer.play("step")
    begin(viewer)
    viewer.settle()
    assert (viewer.summary.preset, viewer.place, viewer.frame.busy) == ("classic", (1, "add"), True)
    assert viewer.frame.ack < viewer.seq

    gate.open()
    finish(viewer)
    counts = oracle.count_words(book(), viewer.summary.options)
    assert (viewer.summary.words, viewer.place, viewer.frame.busy) == (len(counts), (0, "idle"), False)


def test_commands_wait_behind_a_training_but_pause_acts_at_once(viewer, jobs, gate):
    viewer.play("run")
    begin(viewer)
    viewer.post("play", action="pause")
    assert not viewer.frame.running
    viewer.post("seek", step=4)
    assert viewer.place == (1, "count")
    gate.open()
    finish(viewer)
    assert (viewer.summary.preset, viewer.place) == (None, (4, "add"))


def test_cancel_ends_the_worker_and_what_waited_for_it(viewer, jobs):
    viewer.go(3, "best")
    link = viewer.link
    begin(viewer)
    viewer.post("play", action="step")
    viewer.post("save")
    viewer.send("cancel")
    assert jobs[0].process.wait(PATIENCE) != 0
    assert (viewer.link, viewer.frame.busy) == (link, False)
    assert [failure.about for failure in viewer.all(Failure)] == ["save"]


def test_cancel_keeps_the_speed_and_view_that_the_page_already_shows(viewer, jobs):
    viewer.send("seek", step=5)
    usual = viewer.frame.seconds
    begin(viewer)
    viewer.post("speed", speed=1)
    viewer.post("view", view={"rules": 2})
    viewer.send("cancel")
    assert viewer.frame.seconds > usual
    assert len(viewer.frame.rules) == 2


def test_a_newer_corpus_replaces_the_training_under_way(viewer, jobs):
    begin(viewer)
    viewer.send("preset", name="dna")
    assert jobs[0].process.wait(PATIENCE) != 0
    assert viewer.summary.preset == "dna"


@pytest.mark.parametrize("closing", ["session", "server"])
def test_closing_ends_the_worker(viewer, services, jobs, closing):
    begin(viewer)
    (viewer.session if closing == "session" else services).close()
    assert jobs[0].process.wait(PATIENCE) != 0


def test_a_killed_worker_gives_an_error_and_the_next_training_works(viewer, jobs, gate):
    begin(viewer)
    jobs[0].process.kill()
    finish(viewer)
    assert "cut off" in viewer.all(Failure)[0].message
    assert (viewer.summary.preset, viewer.frame.busy) == ("classic", False)
    gate.open()
    viewer.use(book())
    assert viewer.summary.read_as == "text"


def test_trainings_past_the_bound_wait_their_turn(services, jobs, gate):
    first, second, third = viewers = [Viewer(services) for _ in range(services.bounds.trainings + 1)]
    for viewer in viewers:
        viewer.send("open")
    begin(first)
    begin(second)
    third.post("text", book().encode())
    assert ([progress.stage for progress in third.all(Progress)], jobs[2].process) == (["waiting"], None)
    for viewer in (first, second):
        viewer.send("cancel")
    gate.open()
    finish(third)
    assert third.summary.read_as == "text"


def test_the_commands_that_wait_have_a_bound(viewer, jobs):
    begin(viewer)
    for _ in range(201):
        viewer.post("play", action="next")
    assert [failure.seq for failure in viewer.all(Failure)] == [viewer.seq]
    assert not viewer.send("cancel").busy


def test_a_limit_passed_in_the_worker_is_named(make_services):
    viewer = Viewer(make_services(symbols=1000))
    assert "limit of 1,000 base symbols" in viewer.attempt("text", book().encode())
    assert viewer.summary.preset == "classic"


def test_a_worker_reports_its_progress_before_its_outcome(viewer, services):
    viewer.use(book(300), "text")
    ended, stages, started = threading.Event(), [], threading.Event()

    def wake():
        started.wait(PATIENCE)
        stages.append(job.progress.stage)
        if job.outcome:
            ended.set()

    job = services.workers.start(partial(prepare, viewer.session.shown.draft.order), wake)
    started.set()
    assert ended.wait(PATIENCE)
    assert stages[:2] == ["reading", "counting"]
    assert job.outcome[0].run.merges == 10

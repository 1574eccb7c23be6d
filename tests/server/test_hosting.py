"""The shipped nginx configuration, in front of two gunicorn replicas."""

import shutil
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPSConnection

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from bpelab.classroom.rooms import key_of
from scripts.deployment import NGINX, PATIENCE, Deployment
from tests.server.client import Client
from tests.server.launching import needs_gunicorn

SECRET = "the secret of a lecturer's browser"
CODE = key_of(SECRET).code

pytestmark = [
    needs_gunicorn,
    pytest.mark.skipif(not (NGINX and shutil.which("openssl")), reason="nginx: nginx or openssl is not installed"),
]


class Site(Deployment):
    def get(self, path):
        with closing(HTTPSConnection("127.0.0.1", self.port, context=self.trust, timeout=PATIENCE)) as connection:
            connection.request("GET", path)
            response = connection.getresponse()
            return response.status, response.headers, response.read().decode()

    @contextmanager
    def connected(self, path):
        address = f"127.0.0.1:{self.port}"
        options = {"origin": f"https://{address}", "proxy": None, "open_timeout": PATIENCE}
        with connect(f"wss://{address}/bpe/{path}", ssl=self.trust, **options) as websocket:
            yield Client(websocket)

    def sockets(self):
        """How many connections each replica holds."""
        return {
            port: sum(
                held.status == psutil.CONN_ESTABLISHED
                for worker in psutil.Process(process.pid).children()
                for held in worker.net_connections("tcp")
            )
            for port, process in self.replicas.items()
        }


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with ExitStack() as stack:
        yield Site(tmp_path_factory.mktemp("nginx"), stack)


def test_the_page_and_the_short_address_stay_under_the_prefix(site):
    status, _, page = site.get("/bpe/")
    assert (status, "Open a room" in page) == (200, True)
    assert 'href="/' not in page
    assert 'src="/' not in page
    assert [site.get(f"/bpe/{path}")[0] for path in ("styles.css", "static/js/entries/main.js", "healthz")] == [200] * 3
    status, headers, _ = site.get(f"/bpe/{CODE.lower()}")
    assert (status, headers["Location"]) == (302, f"./#room={CODE}")
    status, headers, _ = site.get("/bpe")
    assert (status, headers["Location"]) == (301, f"https://127.0.0.1:{site.port}/bpe/")


def join(site, stack):
    followers = [stack.enter_context(site.connected(f"room?room={CODE}")) for _ in range(3)]
    for number, follower in enumerate(followers):
        follower.post("follow", device=f"phone{number}")
        follower.hear("room", state="waiting")
    return followers


def host_and_vote(site, stack, followers, link):
    presenter = stack.enter_context(site.connected(f"room?room={CODE}"))
    presenter.send("open", link=link)
    presenter.post("host", secret=SECRET)
    for follower, choice in zip(followers, (8, 8, 3), strict=True):
        question = follower.hear("frame")["question"]
        follower.post("vote", question=question["name"], pair=question["candidates"][choice])
    presenter.hear("hosting", followers=3, answered=3)
    return presenter


def test_a_room_waits_for_its_restarted_replica_while_a_solo_session_moves(site):
    link = "v=1&preset=classic&step=1&phase=count&ask=q1"
    with ExitStack() as stack:
        followers = join(site, stack)
        host_and_vote(site, stack, followers, link)
        before = site.sockets()
        home = max(before, key=before.get)
        # Solo sessions go where there is least to do, so one of two lands beside the room.
        solos = [stack.enter_context(site.connected("socket")) for _ in range(2)]
        for solo in solos:
            solo.assert_goes_on()
        assert site.sockets()[home] == 5

        site.replicas[home].terminate()
        site.replicas[home].wait(PATIENCE)
        with pytest.raises(ConnectionClosed):
            followers[0].hear("nothing")

    # More than once, since nginx by default marks a server as down after a failure, and then goes elsewhere.
    for _ in range(3):
        with pytest.raises(InvalidStatus, match="502"), site.connected(f"room?room={CODE}"):
            pass
        with site.connected("socket") as solo:
            assert solo.send("open", link="v=1&preset=classic&step=1&phase=add")["metrics"]["tokens"] == "86"

    site.start(home)
    with ExitStack() as stack:
        followers = join(site, stack)
        presenter = host_and_vote(site, stack, followers, link)
        assert site.sockets()[home] == 4
        presenter.post("play", action="next")
        for member in (presenter, *followers):
            tallies = member.hear("frame", phase="best")["question"]["tallies"]
            assert [(tally["count"], tally["votes"]) for tally in tallies] == [("9", 2), ("8", 1)]

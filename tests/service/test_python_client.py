"""teachd.Client against a live service, and against a stand-in for a proxy with troubles."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import teachd
from teachd import progress
from tests.live import Teachd, eventually
from tests.service.rig import Trial

REQUEST = {"domain": {"preset": "delivery"}}
DONE = {"id": "a", "status": "succeeded", "progress": 1, "result": {"value": 1, "domain_digest": "d"}}
RUNNING = {"id": "a", "status": "running", "progress": 0.5, "ticket": "t"}


def refusal(status, pointer=""):
    return status, {"status": status, "detail": "No.", "errors": [{"pointer": pointer, "detail": "No."}]}


@pytest.fixture
def scripted(cleanup):
    """A client of a server that gives these replies in turn, and the list of what that server is sent."""

    def start(*replies, **options):
        waiting, heard = list(replies), []

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                heard.append(
                    (self.command, self.path, body and json.loads(body), self.headers["Authorization"])
                )
                status, reply = waiting.pop(0) if len(waiting) > 1 else waiting[0]
                if status:
                    self.send_response(status)
                    self.end_headers()
                    self.wfile.write((reply if isinstance(reply, str) else json.dumps(reply)).encode())

            do_GET = do_DELETE = do_POST

            def log_message(self, *_):
                pass

        server = cleanup.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        cleanup.callback(server.shutdown)
        return cleanup.enter_context(teachd.Client(f"127.0.0.1:{server.server_port}/v1/", **options)), heard

    return start


def test_it_gives_what_teachd_run_gives_from_many_threads(service):
    requests = [REQUEST | {"pace": pace} for pace in (1, 0.5, 0.25, 0)] * 2
    with teachd.Client(service.url) as client, ThreadPoolExecutor(4) as pool:
        served = list(pool.map(client.run, ["demonstrations/next"] * 8, requests))
        assert served == [teachd.run("demonstrations/next", request) for request in requests]
        remote = teachd.Domain.load("delivery", client=client)
        assert remote.curriculum() == remote.replace(client=None).curriculum()
        with pytest.raises(teachd.Problem) as caught:
            remote.curriculum(budget=0)
    assert (caught.value.status, caught.value.field) == (422, "/budget")


def test_it_polls_a_long_job_and_reports_its_progress(trials):
    trial = Trial(trials, "wait_announced")

    class Opener(progress.Listener):
        def report(self, fraction):
            if fraction == 0.25:
                trial.gate.touch()

    with teachd.Client(trials.url, timeout=30) as client, progress.listening(Opener()):
        assert client.run("trial", trial.body) == trial.result


def test_past_its_timeout_it_cancels_the_job(scripted):
    client, heard = scripted((202, RUNNING), timeout=0.3)
    with pytest.raises(TimeoutError):
        client.run("curricula", REQUEST)
    assert eventually(lambda: heard[-1][:2] == ("DELETE", "/v1/jobs/a?ticket=t"))


def test_it_rides_out_a_busy_service_a_proxys_page_a_dropped_line_and_a_lost_job(scripted):
    troubles = [refusal(503), (502, "<html>"), (None, ""), (202, RUNNING), refusal(404), refusal(429)]
    client, heard = scripted(*troubles, (200, DONE), key="k")
    assert client.run("/v1/curricula", REQUEST)["value"] == 1
    assert [method for method, *_ in heard] == [*["POST"] * 4, "GET", "POST", "POST"]
    assert heard[-1] == ("POST", "/v1/curricula", REQUEST, "Bearer k")


def test_it_sends_a_domain_once_and_again_when_the_service_has_forgotten_it(scripted):
    client, heard = scripted((200, DONE), (200, DONE), refusal(422, "/domain/digest"), (200, DONE))
    other = {"domain": {"preset": "skateboard"}}
    for request in (REQUEST, REQUEST, REQUEST, other):
        client.run("curricula", request)
    by_digest = {"domain": {"digest": "d"}}
    assert [body for _, _, body, _ in heard] == [REQUEST, by_digest, by_digest, REQUEST, other]


@pytest.mark.parametrize(
    ("replies", "status", "words"),
    [
        ([refusal(503)], 503, "No."),
        ([refusal(401)], 401, "No."),
        ([(None, "")], 503, "Is `teachd serve` running there?"),
        ([(200, "<html>")], 200, "not as teachd does"),
        ([(202, RUNNING), (200, RUNNING | {"status": "failed", "error": refusal(422)[1]})], 422, "No."),
        ([(202, RUNNING), (200, RUNNING | {"status": "canceled"})], 409, "canceled"),
    ],
)
def test_what_it_cannot_ride_out_is_raised(scripted, replies, status, words):
    client, _ = scripted(*replies, retry_seconds=0.2)
    with pytest.raises(teachd.Problem) as caught:
        client.run("curricula", REQUEST)
    assert caught.value.status == status
    assert words in caught.value.detail


@pytest.mark.slow
def test_it_carries_on_through_a_restart_that_loses_its_domain(tmp_path):
    key = "k" * 32
    with Teachd("serve", tmp_path, api_keys=key, workers=1) as first, teachd.Client(first.url, key) as client:
        before = client.run("curricula", REQUEST)
        with teachd.Client(first.url) as keyless, pytest.raises(teachd.Problem) as caught:
            keyless.run("curricula", REQUEST)
        assert caught.value.status == 401
        first.stop()
        with ThreadPoolExecutor() as pool:
            after = pool.submit(client.run, "curricula", REQUEST)
            with Teachd(
                "serve", tmp_path, api_keys=key, workers=1, port=first.url.rpartition(":")[2].strip("/")
            ):
                assert after.result(60) == before
                client.close()

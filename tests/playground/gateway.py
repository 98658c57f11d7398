"""A proxy in front of the service, which fails on demand the way real ones do."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

PASSED_ON = ("content-type", "content-security-policy", "prefer", "retry-after")


class Gateway(ThreadingHTTPServer):
    """While `fault` is set, API calls get it: "502", "drop", "hang", or "slow" until `release` is set."""

    # A browser opens more connections at once than the default of 5.
    request_queue_size = 64

    def __init__(self, upstream):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.client = httpx.Client(base_url=upstream, timeout=70, trust_env=False)
        self.fault, self.release = None, threading.Event()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.release.set()
        self.shutdown()
        self.server_close()


class _Relay(BaseHTTPRequestHandler):
    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        fault = self.server.fault if self.path.startswith("/v1/") else None
        if fault == "502":
            return self.send_error(502)
        if fault == "drop":
            return None
        if fault:
            self.server.release.wait()
        if fault != "hang":
            headers = {name: value for name, value in self.headers.items() if name.lower() in PASSED_ON}
            self.reply(self.server.client.request(self.command, self.path, content=body, headers=headers))

    do_GET = do_POST = do_DELETE = relay

    def reply(self, response):
        with suppress(ConnectionError):
            self.send_response(response.status_code)
            for name in set(PASSED_ON) & set(response.headers):
                self.send_header(name, response.headers[name])
            self.end_headers()
            self.wfile.write(response.content)

    def log_message(self, *_):
        pass

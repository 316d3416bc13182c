"""A webhook on loopback that answers as each test says."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue

HANG_UP, KEEP_SILENT = "hang up", "keep silent"
TAKEN = (200, {}, "{}")


class Receiver(ThreadingHTTPServer):
    """`answers` are given in order, and then each message is taken. `read` gets the headers and the body."""

    def __init__(self, path, read):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.read = f"http://127.0.0.1:{self.server_port}{path}", read
        self.answers, self.requests, self.taken, self.arrivals = [], [], [], Queue()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        message = self.server.read(dict(self.headers), self.rfile.read(int(self.headers["Content-Length"])))
        answer = self.server.answers.pop(0) if self.server.answers else TAKEN
        self.server.requests.append((self.path, message))
        self.server.arrivals.put(message)
        if answer == KEEP_SILENT:
            self.rfile.read()
        if answer in (HANG_UP, KEEP_SILENT):
            return
        status, headers, body = answer
        if status < 300:
            self.server.taken.append(message)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@contextmanager
def receiving(path, read, tls=None):
    with Receiver(path, read) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
            server.url = server.url.replace("http:", "https:")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.shutdown()

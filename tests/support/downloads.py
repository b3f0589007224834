"""A server on this computer that stands for CircuitPython's downloads."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

from pocket2048.virtual.boards import SOLD
from support.images import image_data


class Downloads(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        board_id = self.path.split("/")[2]
        if board_id not in self.server.images:
            self.send_error(404)
            return
        data = self.server.images[board_id]
        self.send_response(200)
        self.send_header("Content-Length", len(data) + self.server.bytes_lost)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Downloads) as server:
        server.images = {board.id: image_data(board.id) for board in SOLD.values()}
        server.asked, server.bytes_lost = [], 0
        monkeypatch.setenv("CIRCUITPYTHON_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()

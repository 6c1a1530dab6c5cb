"""Real servers on localhost, in place of a site's host and the engine's CDNs."""

import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.web.visitor import ENGINE_FILES, PYODIDE, engine_file


class Handler(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Cache-Control", "no-store")  # so that only the worker keeps anything
        super().end_headers()

    def log_message(self, *_):
        pass


class Server:
    def __init__(self, folder):
        self.folder, self.port = folder, 0
        self.start()
        self.url = f"http://localhost:{self.port}"

    def start(self):
        handler = partial(Handler, directory=self.folder)
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), handler)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()


def rewrite(path, pattern, replacement):
    path.write_text(re.sub(pattern, replacement, path.read_text("utf-8")), "utf-8")


def serve_double(folder):
    engine = Server(shutil.copytree(PYODIDE, folder / "pyodide").parent)
    for name in ENGINE_FILES:
        (path := folder / "wasm" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(engine_file(name))
    rewrite(folder / "wasm" / "pyxel.js", "https://python.test", engine.url)
    return engine


def serve_site(site, folder, engine):
    """Under /cards/, with the engine's address changed."""
    pages = Server(shutil.copytree(site, folder / "cards").parent)
    for name in ("calc.html", "cardpro.html", "service-worker.js"):
        rewrite(folder / "cards" / name, r'https://[^"]+(?=/wasm/pyxel.js)', engine.url)
    return pages

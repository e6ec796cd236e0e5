"""A server for this machine alone, whose pages reload after each build and show its messages."""

import time
from functools import partial
from html import escape
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

BUILD_URL = "/.build"
RELOAD = """<script>setInterval(async () => {{
  const build = await fetch("{url}").then((answer) => answer.text(), () => "{build}");
  if (build !== "{build}") location.reload();
}}, 100)</script>"""
BANNER = (
    '<pre role="alert" style="position:fixed;inset:auto 0 0;max-height:50vh;margin:0;padding:1rem;overflow:auto;'
    'white-space:pre-wrap;background:#7a1410;color:#fff;font:15px/1.4 monospace">{}</pre>'
)
WAITING = '<!doctype html><meta charset="utf-8"><title>Not built yet</title><p>The site is not built yet.</p></body>'


class Preview(ThreadingHTTPServer):
    def __init__(self, folder: Path, port: int) -> None:
        super().__init__(("127.0.0.1", port), partial(_Handler, directory=str(folder)))
        self.folder = folder
        self.show([])

    def show(self, messages: list[str]) -> None:
        self.state = str(time.time_ns()), messages


class _Handler(SimpleHTTPRequestHandler):
    server: Preview

    def do_GET(self) -> None:
        build, messages = self.server.state
        address, file = urlsplit(self.path).path, Path(self.translate_path(self.path))
        file = file / "index.html" if address.endswith("/") else file
        # Another site could read drafts by pointing its own name at this machine.
        if self.headers.get("Host", "").partition(":")[0] not in ("127.0.0.1", "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif address == BUILD_URL:
            self._send(HTTPStatus.OK, build)
        elif file.exists() and file.suffix != ".html":
            super().do_GET()
        else:
            page = next((page for page in (file, self.server.folder / "404.html") if page.is_file()), None)
            extra = BANNER.format(escape("\n".join(messages))) * bool(messages) + RELOAD.format(
                url=BUILD_URL, build=build
            )
            html = page.read_text(encoding="utf-8", errors="replace") if page else WAITING
            self._send(
                HTTPStatus.OK if page is file else HTTPStatus.NOT_FOUND, html.replace("</body>", f"{extra}</body>")
            )

    def _send(self, status: HTTPStatus, text: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(text.encode())

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """Requests would bury the build's messages."""

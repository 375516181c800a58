"""Serves a folder as release TAG of every /OWNER/quorate on a free loopback port. The owner names what goes wrong."""
import http.server
import pathlib
import sys
import threading

folder, tag = pathlib.Path(sys.argv[1]), sys.argv[2]
two_downloads = threading.Barrier(2, timeout=60)


class Releases(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        _, owner, path = self.path.split("/", 2)
        name = path.rpartition("/")[2]
        # Like GitHub, which serves the files from another address.
        if path == f"quorate/releases/download/{tag}/{name}" and owner != "missing":
            return self.reply(302, b"", Location=f"/{owner}/files/{name}")
        if path != f"files/{name}":
            return self.reply(404, b"")
        body = b"<html>Sign in</html>" if owner == "private" else (folder / name).read_bytes()
        if name.endswith(".tar.gz"):
            if owner == "cut":
                return self.reply(200, body[:100_000], length=len(body))
            if owner == "damaged":
                body += b"\0"
            if owner == "together":
                two_downloads.wait()
        return self.reply(200, body)

    def reply(self, status, body, length=None, **headers):
        self.send_response(status)
        for header in {"Content-Length": length or len(body), **headers}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)


server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Releases)
print(server.server_port, flush=True)
server.serve_forever()

import hashlib
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from ddi_core.errors import SourceError
from ddi_core.sources import download
from ddi_core.sources.catalogue import Source, library_sources

BODY = b"drug,partner\n" * 1000


class Publisher(BaseHTTPRequestHandler):
    """Serves /<behaviour>/<file>."""

    def do_GET(self):
        _, behaviour, name = self.path.split("/")
        self.server.requests.append(name)
        if behaviour.isdecimal():
            self.send_error(int(behaviour))
            return
        body = (self.server.folder / name).read_bytes() if behaviour == "mirror" else BODY
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(
            {"short": body[:100], "stall": body[:100], "altered": body.upper()}.get(behaviour, body)
        )
        if behaviour == "stall":
            self.server.finished.wait(5)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("DDI_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.delenv("DDI_MIRROR", raising=False)
    monkeypatch.setattr(download, "TIMEOUT", (2, 0.5))


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        server.requests, server.finished = [], threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.finished.set()
        server.shutdown()


def source(port, behaviour="good", use="essential", file="pairs.csv"):
    url = f"http://127.0.0.1:{port}/{behaviour}/{file}"
    return Source(
        file, use, "pairs", "A publisher", "1", "CC0", len(BODY), hashlib.sha256(BODY).hexdigest(), url
    )


def test_a_file_is_downloaded_once(server):
    for _ in range(2):
        assert download.fetch([source(server.server_port)])["pairs.csv"].read_bytes() == BODY
    assert server.requests == ["pairs.csv"]


def test_a_damaged_copy_is_downloaded_again(server):
    download.fetch([source(server.server_port)])["pairs.csv"].write_bytes(b"rot")
    assert download.fetch([source(server.server_port)])["pairs.csv"].read_bytes() == BODY


def test_the_real_files_arrive_over_http(server, mirror, monkeypatch):
    monkeypatch.setattr(download, "TIMEOUT", (10, 10))
    server.folder, shares = mirror, []
    sources = [
        real._replace(url=source(server.server_port, "mirror", file=real.file).url)
        for real in library_sources()
    ]
    files = download.fetch(sources, progress=lambda step, share: shares.append(share))
    assert [files[real.file].stat().st_size for real in sources] == [real.bytes for real in sources]
    assert shares == sorted(set(shares))


@pytest.mark.parametrize(
    ("behaviour", "cause"),
    [
        ("404", "answered 404"),
        ("429", "answered 429"),
        ("short", "cut short"),
        ("stall", "stopped answering"),
        ("altered", "altered"),
    ],
)
def test_a_failed_download_names_the_file_and_the_cause_and_leaves_nothing(
    server, tmp_path, behaviour, cause
):
    with pytest.raises(SourceError, match=f"pairs.csv.*{cause}"):
        download.fetch([source(server.server_port, behaviour)], go_without=lambda *_: None)
    assert not list((tmp_path / "home" / "downloads").iterdir())


def test_with_no_network_the_message_names_the_mirror_option():
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        with pytest.raises(SourceError, match=r"cannot be reached.*--mirror"):
            download.fetch([source(unanswered.getsockname()[1])])


def test_a_vanished_supporting_file_does_not_block_the_rest(server):
    missing = []
    sources = [source(server.server_port, "404", "supporting", "extra.csv"), source(server.server_port)]
    files = download.fetch(sources, go_without=lambda lost, cause: missing.append(lost.file))
    assert (list(files), missing) == (["pairs.csv"], ["extra.csv"])


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "missing"), (BODY[:9], "truncated"), (BODY.upper(), "altered")]
)
def test_a_bad_mirror_is_named_even_after_a_good_one(server, tmp_path, content, cause):
    wanted, path = [source(server.server_port)], tmp_path / "pairs.csv"
    path.write_bytes(BODY)
    download.fetch(wanted, tmp_path)
    path.write_bytes(content) if content else path.unlink()
    with pytest.raises(SourceError, match=f"pairs.csv is {cause}"):
        download.fetch(wanted, tmp_path)
    assert not server.requests

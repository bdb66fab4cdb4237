"""The real download code, against a server on the loopback interface."""

import re
import shutil
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from corpora import TARGETS, write_dwug, write_semeval

from lscd import LscdError
from lscd.data import catalog
from lscd.data.opening import open_dataset


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        archive, fault = self.server.archive, self.server.fault
        body = {
            "cut off": archive[: len(archive) // 2],
            "corrupt": archive[:5000] + bytes(50) + archive[5050:],
            "web page": b"<html>Please log in</html>",
        }.get(fault, archive)
        self.send_response(404 if fault == "missing" else 200)
        self.send_header("Content-Length", str(len(archive if fault == "cut off" else body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch, empty_cache):
    write_semeval(tmp_path / "site" / "semeval2020_ulscd_xxx")
    archive = Path(shutil.make_archive(tmp_path / "archive", "zip", tmp_path / "site"))
    with HTTPServer(("127.0.0.1", 0), Handler) as http:
        http.archive, http.fault, http.requests = archive.read_bytes(), None, 0
        for name in [*catalog.GROUPS["semeval"], "dwug-en"]:
            entry = catalog.CATALOG[name]
            url = f"http://127.0.0.1:{http.server_port}/{entry.url.rsplit('/', 1)[1]}"
            monkeypatch.setitem(catalog.CATALOG, name, replace(entry, url=url))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        threading.Thread(target=http.serve_forever, args=[0.01]).start()
        yield http
        http.shutdown()


@pytest.mark.parametrize("name", catalog.GROUPS["semeval"])
def test_downloads_once(server, name):
    for _ in range(2):
        dataset = open_dataset(name)
        assert (dataset.name, dataset.targets) == (name, TARGETS)
    assert len(dataset.corpus.result().sentences) == 12_000
    assert server.requests == 1


@pytest.mark.parametrize("fault", ["cut off", "corrupt", "web page", "missing"])
def test_a_failed_transfer_leaves_nothing_behind(server, fault):
    server.fault = fault
    with pytest.raises(LscdError, match="by hand"):
        open_dataset("semeval-eng")
    server.fault = None
    assert open_dataset("semeval-eng").targets == TARGETS


def test_an_archive_put_where_the_message_says_is_used(server):
    server.fault = "missing"
    with pytest.raises(LscdError) as failure:
        open_dataset("semeval-lat")
    Path(re.search(r"save it as (.*\.zip)", str(failure.value))[1]).write_bytes(server.archive)
    assert open_dataset("semeval-lat").targets == TARGETS
    assert server.requests == 1


def test_a_dwug_downloads_by_name(server, tmp_path):
    write_dwug(tmp_path / "other" / "dwug_en")
    server.archive = Path(
        shutil.make_archive(tmp_path / "d", "zip", tmp_path / "other")
    ).read_bytes()
    dataset = open_dataset("dwug-en")
    assert len(dataset.targets) == len(dataset.gold) == 7 and len(dataset.text.sentences) == 112

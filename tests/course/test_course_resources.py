"""Fetching the corpora, from a mirror and a micromamba that the tests set up."""

import hashlib
import os
import shutil
import sys
import zipfile
from xml.etree import ElementTree

import nltk.data
import pytest

from lscd.course.__main__ import main
from lscd.course.resources import CORPORA, data_folder, missing_corpora, require_corpora

EVERYTHING = CORPORA | {"reuters": "cats.txt"}


@pytest.fixture(autouse=True)
def users_data(tmp_path, monkeypatch, empty_cache):
    """A machine with an empty nltk_data folder, no NLTK server and no micromamba."""
    folder = tmp_path / "nltk_data"
    folder.mkdir()
    monkeypatch.setattr(nltk.data, "path", [str(folder)])
    monkeypatch.setenv("NLTK_DOWNLOAD_URL", (folder / "mirror/index.xml").as_uri())
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return folder


def write_corpora(folder, corpora):
    for name, file in corpora.items():
        (folder / "corpora" / name / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / "corpora" / name / file).write_text(f"the text of {name}")
    return folder


def write_mirror(folder, source):
    """NLTK's downloader refuses loopback addresses, but reads a mirror in one of its folders."""
    index = ElementTree.Element("nltk_data")
    packages = ElementTree.SubElement(index, "packages")
    folder.mkdir()
    for name in EVERYTHING:
        archive = folder / f"{name}.zip"
        shutil.make_archive(str(folder / name), "zip", source / "corpora", name)
        with zipfile.ZipFile(archive) as files:
            unzipped = sum(file.file_size for file in files.infolist())
        ElementTree.SubElement(
            packages,
            "package",
            id=name,
            url=archive.as_uri(),
            subdir="corpora",
            size=str(archive.stat().st_size),
            unzipped_size=str(unzipped),
            sha256_checksum=hashlib.sha256(archive.read_bytes()).hexdigest(),
            unzip="0",
        )
    ElementTree.ElementTree(index).write(folder / "index.xml")


def write_micromamba(folder, body):
    folder.mkdir()
    (folder / "micromamba").write_text(f"#!{sys.executable}\nimport os, shutil, sys\n{body}")
    (folder / "micromamba").chmod(0o755)


def fetched():
    return {path.stem for path in data_folder().glob("corpora/*")}


def test_corpora_that_nltk_has_are_used_in_place(users_data):
    write_corpora(users_data, CORPORA)
    require_corpora()
    assert not data_folder().exists()


def test_zipped_corpora_count_too(users_data, tmp_path):
    write_mirror(users_data / "corpora", write_corpora(tmp_path / "source", EVERYTHING))
    assert missing_corpora() == []


def test_only_missing_corpora_are_downloaded(users_data, tmp_path):
    write_corpora(users_data, {"brown": CORPORA["brown"]})
    write_mirror(users_data / "mirror", write_corpora(tmp_path / "source", EVERYTHING))
    require_corpora()
    assert fetched() == set(CORPORA) - {"brown"}
    assert nltk.data.load("corpora/semcor/README", "text", cache=False) == "the text of semcor"


def test_hard_linked_corpora_are_copied(users_data, tmp_path):
    source = write_corpora(tmp_path / "source", EVERYTHING)
    shutil.copytree(source, users_data, copy_function=os.link, dirs_exist_ok=True)
    assert missing_corpora() == list(CORPORA)
    require_corpora()
    assert fetched() == set(CORPORA)


def test_conda_forge_stands_in_and_leaves_only_what_is_needed(tmp_path):
    source = write_corpora(tmp_path / "source", EVERYTHING)
    write_corpora(source, {"framenet_v17": "lu/lu1.xml"})
    for path in source.rglob("*"):
        path.chmod(0o775)  # As in the real package, the group may write.
    write_micromamba(
        tmp_path / "bin",
        "assert '--override-channels --channel conda-forge' in ' '.join(sys.argv)\n"
        "prefix = sys.argv[sys.argv.index('--prefix') + 1]\n"
        f"shutil.copytree({str(source)!r}, prefix + '/lib/nltk_data', copy_function=os.link)",
    )
    require_corpora()
    assert [path.name for path in data_folder().iterdir() if path.is_dir()] == ["corpora"]
    assert fetched() == set(CORPORA)
    assert not list(data_folder().rglob("lu1.xml"))


@pytest.mark.parametrize("failing_micromamba", [False, True])
def test_without_a_source_one_message_says_what_to_do(
    users_data, tmp_path, monkeypatch, capfd, failing_micromamba
):
    write_corpora(users_data, {name: CORPORA[name] for name in CORPORA if name != "semcor"})
    if failing_micromamba:
        write_micromamba(tmp_path / "bin", "sys.exit('no network')")
    monkeypatch.setattr(sys, "argv", ["course", "--out", str(tmp_path / "out")])
    with pytest.raises(SystemExit, match=r"`python -m nltk\.downloader semcor`") as stop:
        main()
    assert "\n" not in str(stop.value)
    assert not capfd.readouterr().err
    assert not (tmp_path / "out").exists()

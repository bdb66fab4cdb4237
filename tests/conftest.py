import os
import shutil
from importlib import import_module
from importlib.util import find_spec

import pytest
from corpora import SHARED, TARGETS, VOCABULARY, write_semeval


@pytest.fixture(scope="session", autouse=True)
def _private_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LSCD_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("LSCD_DATA", raising=False)
        yield


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LSCD_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def shared():
    """Reference data that may not be redistributed. CI must have it."""
    require(SHARED.is_dir(), "the reference data in ../shared")
    return SHARED


@pytest.fixture
def tiny(tmp_path):
    return write_semeval(tmp_path / "tiny")


def require(available, what):
    """Skip on a machine that lacks an optional part. CI must have them all."""
    if not available and not os.environ.get("CI"):
        pytest.skip(f"needs {what}")


@pytest.fixture(scope="session")
def torch():
    require(find_spec("torch") and find_spec("transformers"), "the contextual extra")
    return import_module("torch")


@pytest.fixture(scope="session")
def make_encoder(torch, tmp_path_factory):
    """A tiny untrained BERT in a local folder, in which each word attends evenly to its context."""
    import transformers

    def make(*extra_tokens):
        folder = tmp_path_factory.mktemp("encoder")
        words = [
            "[PAD]",
            "[UNK]",
            "[CLS]",
            "[SEP]",
            "[MASK]",
            *VOCABULARY[:620],
            *TARGETS,
            *extra_tokens,
        ]
        (folder / "vocab.txt").write_text("\n".join(words), "utf-8")
        tokenizer = transformers.BertTokenizer.from_pretrained(folder, do_lower_case=False)
        tokenizer.save_pretrained(folder)
        torch.manual_seed(0)
        sizes = {"hidden_size": 64, "intermediate_size": 64, "num_attention_heads": 1}
        model = transformers.BertModel(
            transformers.BertConfig(vocab_size=len(words), num_hidden_layers=2, **sizes)
        )
        model.embeddings.position_embeddings.weight.data.zero_()
        for layer in model.encoder.layer:
            torch.nn.init.eye_(layer.attention.self.value.weight)
            torch.nn.init.eye_(layer.attention.output.dense.weight)
        model.save_pretrained(folder)
        return str(folder)

    return make


@pytest.fixture(scope="session")
def encoder(make_encoder):
    return make_encoder()


@pytest.fixture
def page():
    """A tab of headless Chromium without a network. A script error or a dialog fails the test."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    require(chromium, "Chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        tab, problems = browser.new_context(offline=True).new_page(), []
        tab.on("pageerror", lambda error: problems.append(error))
        tab.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
        yield tab
        browser.close()
    assert not problems

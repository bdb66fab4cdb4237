"""A vector for each use of a word, from a pretrained transformer."""

import os
import threading
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from lscd.errors import LscdError

Use = tuple[str, str, str]  # The text before the word, the word, and the text after it.
WIDTH = 14  # Words of context on each side.
LAYERS = 3  # The last ones, averaged.
BATCH = 25
PIECES_EACH_SIDE = 60
MARKS = ("<t>", "</t>")  # XL-LEXEME was trained with these around the target.
_loading = threading.Lock()


def require_extra() -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        raise LscdError(
            "This needs torch and transformers. In the lscd folder, run "
            "`pip install '.[contextual]'`, or add CONTEXTUAL=1 to a make command."
        )


def model_files(name: str) -> list[Path]:
    """The files of a model that lies in a local folder, so that the cache notices a change."""
    folder = Path(name).expanduser()
    return sorted(filter(Path.is_file, folder.iterdir())) if folder.is_dir() else []


class Encoder:
    """A model from Hugging Face or a local folder, on a GPU if there is one."""

    def __init__(self, name: str) -> None:
        require_extra()
        # On a CPU, torch keeps a kernel for each shape of batch: up to 1,024, in hundreds of MB.
        for kernels in ("LRU_CACHE_CAPACITY", "ONEDNN_PRIMITIVE_CACHE_CAPACITY"):
            os.environ.setdefault(kernels, "16")
        import torch
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        # bfloat16 is several times faster where the processor has it, and slower elsewhere.
        halved = self.device == "cpu" and torch.cpu._is_avx512_bf16_supported()
        source = str(Path(name).expanduser()) if model_files(name) else name
        try:
            self.model: Any = transformers.AutoModel.from_pretrained(
                source, dtype=torch.bfloat16 if halved else torch.float32
            )
            # Second, so that it does not add to the peak of memory while weights are converted.
            self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(source)
        except (OSError, ValueError) as error:
            reason = str(error).strip().partition("\n")[0]
            raise LscdError(f"Cannot load the encoder {name!r}: {reason}") from error
        self.model.to(self.device).eval()
        self.marks_target = all(mark in self.tokenizer.get_vocab() for mark in MARKS)

    def pieces(self, uses: Sequence[Use], hide: bool) -> list[tuple[list[int], slice]]:
        """Each use as the model's input, and which of its outputs make the use's vector."""
        with _loading:  # A fast tokenizer may not be shared by threads.
            left, word, right = (
                self.tokenizer(texts, add_special_tokens=False, split_special_tokens=True).input_ids
                for texts in (
                    [use[0].rstrip() for use in uses],
                    [" " + use[1] for use in uses],
                    [use[2] for use in uses],
                )
            )
            frame = self.tokenizer("").input_ids
        inputs = []
        for before, target, after in zip(left, word, right, strict=True):
            target = target[:PIECES_EACH_SIDE] or [self.tokenizer.unk_token_id]
            if hide:
                target = [self.tokenizer.mask_token_id or self.tokenizer.unk_token_id]
            if self.marks_target:
                opening, closing = self.tokenizer.convert_tokens_to_ids(list(MARKS))
                target = [opening, *target, closing]
            before = frame[:-1] + before[-PIECES_EACH_SIDE:]
            ids = before + target + after[:PIECES_EACH_SIDE] + frame[-1:]
            own = slice(len(before), len(before) + len(target))
            inputs.append((ids, slice(len(ids)) if self.marks_target else own))
        return inputs

    def encode(self, uses: Sequence[Use], hide: bool = False) -> np.ndarray:
        """A row for each use. With `hide`, the model must do without the word itself."""
        import torch
        from torch.nn.utils.rnn import pad_sequence

        inputs = self.pieces(uses, hide)
        vectors = np.empty((len(inputs), self.model.config.hidden_size), np.float32)
        by_length = np.argsort([len(ids) for ids, _ in inputs], kind="stable")
        layers = 1 if self.marks_target else LAYERS
        threads = torch.get_num_threads()
        torch.set_num_threads(1)  # Words run side by side, and sums then come in one order.
        try:
            for batch in np.array_split(by_length, -(-len(inputs) // BATCH)):
                rows = [torch.tensor(inputs[i][0], device=self.device) for i in batch]
                ids = pad_sequence(rows, True, self.tokenizer.pad_token_id or 0)
                mask = pad_sequence([torch.ones_like(row) for row in rows], True)
                with torch.inference_mode():
                    output = self.model(ids, attention_mask=mask, output_hidden_states=True)
                states = torch.stack(output.hidden_states[-layers:]).float().mean(0).cpu().numpy()
                for i, state in zip(batch, states, strict=True):
                    vectors[i] = state[inputs[i][1]].mean(axis=0)
        finally:
            torch.set_num_threads(threads)
        return vectors


@cache
def _load(name: str, _version: str) -> Encoder:
    return Encoder(name)


def load_encoder(name: str, version: str = "") -> Encoder:
    """The one copy of a model that all threads share."""
    with _loading:
        return _load(name, version)


def encode_uses(uses: list[Use], name: str, version: str, hide: bool) -> np.ndarray:
    """`version` tells apart what one folder held at different times."""
    return load_encoder(name, version).encode(uses, hide).astype(np.float16)

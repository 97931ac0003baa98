"""GPT-2's log-probabilities, as quickly as PyTorch gives them on a CPU."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer

from benchmarks.timing import best_of
from thematicfit.corpus.workers import CORES

NAME = "openai-community/gpt2"
TOKENS_A_BATCH = 1024  # the quickest of 64 to 2,048
TOKENS_A_SOFTMAX = 128  # so that their 50,257 logits each stay in the processor's cache


class Scored(NamedTuple):
    """A text's tokens."""

    log_probabilities: np.ndarray
    ends: np.ndarray  # the character after each

    def between(self, start: int, end: int) -> float:
        return float(self.log_probabilities[(self.ends > start) & (self.ends <= end)].sum())


class Gpt2:
    def __init__(self) -> None:
        torch.set_num_threads(CORES)
        self._tokenizer = AutoTokenizer.from_pretrained(NAME)
        # GPT-2's own activation function, in one pass over memory rather than eight.
        self._network = AutoModel.from_pretrained(NAME, activation_function="gelu_pytorch_tanh")
        self._network.eval()
        # Centring changes no probability. Without it logits lie near -100, too coarse in bfloat16.
        embeddings = self._network.wte.weight.detach()
        self._head = embeddings - embeddings.mean(0)
        self.precision = _quicker_precision()
        self._network, self._head = self._network.to(self.precision), self._head.to(self.precision)
        self(["The first call prepares the kernels."])

    def __call__(self, texts: Sequence[str]) -> list[Scored]:
        encoded = self._tokenizer(list(texts), return_offsets_mapping=True)
        tokens, found = encoded["input_ids"], {}
        for batch in _batches([len(own) for own in tokens]):
            found.update(zip(batch, self._score([tokens[i] for i in batch]), strict=True))
        ends = (np.array(spans)[:, 1] for spans in encoded["offset_mapping"])
        return [Scored(found[i], own) for i, own in enumerate(ends)]

    @torch.inference_mode()
    def _score(self, texts: list[list[int]]) -> list[np.ndarray]:
        """Padding comes last, where no token attends to it, and is dropped before the logits."""
        lengths = torch.tensor([len(text) for text in texts])
        given = [torch.tensor([self._tokenizer.bos_token_id, *text[:-1]]) for text in texts]
        states = self._network(pad_sequence(given, batch_first=True), use_cache=False)[0]
        states = states[torch.arange(states.shape[1]) < lengths[:, None]]
        targets = torch.tensor([[token] for text in texts for token in text])
        parts = zip(states.split(TOKENS_A_SOFTMAX), targets.split(TOKENS_A_SOFTMAX), strict=True)
        found = [(part @ self._head.T).log_softmax(1).gather(1, own) for part, own in parts]
        return [own.numpy() for own in torch.cat(found)[:, 0].double().split(lengths.tolist())]


def _quicker_precision() -> torch.dtype:
    """bfloat16 is three times as quick on a CPU that has it, and far slower on others."""

    def seconds(precision: torch.dtype) -> float:
        matrix = torch.ones(768, 768, dtype=precision)
        return best_of(lambda: matrix @ matrix).seconds

    return min(torch.float32, torch.bfloat16, key=seconds)


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    """The numbers of texts of like length."""
    batch: list[int] = []
    for number in np.argsort(lengths, kind="stable").tolist():
        if batch and (len(batch) + 1) * lengths[number] > TOKENS_A_BATCH:
            yield batch
            batch = []
        batch.append(number)
    yield batch

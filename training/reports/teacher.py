"""Grade many texts for the shipped model to learn from: python -m training.reports.teacher

A multilingual transformer is tuned on the grades of news. It needs the `vectors` extra, and half an hour.
"""

from collections.abc import Iterable

import numpy as np
import polars as pl
import torch
from sklearn.metrics import roc_auc_score
from transformers import AutoModel, AutoTokenizer

from training.reports.texts import HELD_OUT, TAUGHT, graded, ungraded

BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MOST_PIECES, BATCH, EPOCHS = 56, 32, 2
RATES = 8e-5, 1e-3


class Teacher(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.tokeniser, self.encoder = AutoTokenizer.from_pretrained(BASE), AutoModel.from_pretrained(BASE)
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, 1)
        self.encoder.embeddings.requires_grad_(False)

    def forward(self, pieces: list[list[int]]) -> torch.Tensor:
        batch = self.tokeniser.pad({"input_ids": pieces}, return_tensors="pt")
        with torch.autocast("cpu", torch.bfloat16):
            states = self.encoder(**batch).last_hidden_state
        mask = batch["attention_mask"][..., None]
        return self.head((states.float() * mask).sum(1) / mask.sum(1))[:, 0]

    def learn(self, texts: pl.Series, worth: pl.Series) -> None:
        pieces, answers = self._pieces(texts), torch.tensor(worth.to_numpy(), dtype=torch.float32)
        batches = [batch for _ in range(EPOCHS) for batch in _batches(pieces)]
        parts = [{"params": part.parameters()} for part in (self.encoder, self.head)]
        optimiser = torch.optim.AdamW(parts, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimiser, list(RATES), len(batches), pct_start=0.1, anneal_strategy="linear"
        )
        self.train()
        for batch in batches:
            logits = self([pieces[at] for at in batch])
            torch.nn.functional.binary_cross_entropy_with_logits(logits, answers[batch]).backward()
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()

    @torch.inference_mode()
    def grade(self, texts: pl.Series) -> np.ndarray:
        pieces, worth = self._pieces(texts), np.empty(len(texts))
        for batch in _batches(pieces):
            worth[batch] = self([pieces[at] for at in batch]).sigmoid()
        return worth

    def _pieces(self, texts: pl.Series) -> list[list[int]]:
        return self.tokeniser(texts.to_list(), truncation=True, max_length=MOST_PIECES)["input_ids"]


def _batches(pieces: list[list[int]]) -> Iterable[np.ndarray]:
    """Of like length, in random order."""
    order = np.argsort([len(own) + 4 * torch.rand(()).item() for own in pieces])
    batches = np.split(order, range(BATCH, len(order), BATCH))
    return (batches[at] for at in torch.randperm(len(batches)))


def write_taught(teacher: Teacher) -> None:
    teacher.eval().encoder.bfloat16()
    for source in HELD_OUT:
        own = graded().filter(source=source)
        print(f"{source}: AUC {roc_auc_score(own['grade'] >= 2, teacher.grade(own['text'])):.3f}", flush=True)
    texts = ungraded()
    worth = np.rint(100 * teacher.grade(texts["text"])).astype(np.uint8)
    texts.select("key", "source", worth=worth).write_parquet(TAUGHT, compression_level=19)


if __name__ == "__main__":
    torch.manual_seed(0)
    teacher = Teacher()
    teacher.learn(*graded().filter(~pl.col("source").is_in(HELD_OUT)).select("text", "worth"))
    write_taught(teacher)

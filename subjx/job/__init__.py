"""The one pipeline from posts to verdicts, and the records that `subjx tag` makes of them."""

from subjx.job.batches import JudgedBatch
from subjx.job.pipeline import Done, Pipeline

__all__ = ["Done", "JudgedBatch", "Pipeline"]

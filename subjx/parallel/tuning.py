"""Settings for a process that subjx owns. The library never applies them to a user's program."""

import gc


def tune_memory() -> None:
    """Suit the process to batches, which make many short-lived objects and arrays."""
    # They form no cycles, so frequent searches for cycles find nothing.
    gc.set_threshold(200_000)
    # Once glibc has freed a block this large, it reuses smaller ones instead of returning them
    # to the system after every batch. The block is never touched, so it costs nothing.
    bytes(16 << 20)

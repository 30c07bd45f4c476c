"""Fast look-ups: one value through a cache, or many integer keys at once."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from subjx.chinese.arrays import Ints, constant

Key = TypeVar("Key")
Value = TypeVar("Value")
_MIXER = constant(0x9E3779B97F4A7C15, np.uint64)
_PIECE = 16_000
"""This many keys at a time stay in the CPU's cache."""


class Memo(dict[Key, Value]):
    """A bounded cache of a pure function, whose hits run at the speed of a plain dictionary.

    Threads may share it: the worst race computes a value twice.
    """

    def __init__(self, function: Callable[[Key], Value], limit: int = 100_000) -> None:
        self._function = function
        self._limit = limit

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self._limit:
            self.clear()
        value = self[key] = self._function(key)
        return value


class KeyTable:
    """A perfect hash table over distinct keys, so that a look-up never has to probe twice.

    A key's bucket holds a multiplier, chosen so that it sends each of the bucket's keys to a slot
    that no other key has.
    """

    def __init__(self, keys: Ints) -> None:
        # At most four keys to a bucket, and at least four slots to a key.
        bucket_bits = max(len(keys).bit_length() - 2, 1)
        slot_bits = bucket_bits + 4
        self._bucket_shift = constant(64 - bucket_bits, np.uint64)
        self._slot_shift = constant(64 - slot_bits, np.uint64)
        self._keys = np.concatenate([[-1], keys])
        self._multipliers = np.ones(1 << bucket_bits, np.uint64)
        self._places = np.zeros(1 << slot_bits, np.int32)
        waiting = np.arange(1, len(keys) + 1)
        multiplier = int(_MIXER)
        while len(waiting):
            multiplier = multiplier * int(_MIXER) % (1 << 64)
            waiting = self._settle(waiting, multiplier)

    def find(self, keys: Ints) -> Ints:
        """The place of each key, counted from 1, or 0 for a key that is not there."""
        if keys.size > _PIECE:
            pieces = np.array_split(keys.ravel(), keys.size // _PIECE + 1)
            return np.concatenate([self.find(piece) for piece in pieces]).reshape(keys.shape)
        places = self._places.take(self._locate(keys)[1]).astype(np.int64)
        places *= self._keys.take(places) == keys
        return places

    def _settle(self, places: Ints, multiplier: int) -> Ints:
        """Try one multiplier for these keys, and return those whose bucket it does not suit."""
        keys = self._keys[places]
        self._multipliers[self._locate(keys)[0]] = multiplier
        buckets, slots = self._locate(keys)
        free = self._places[slots] == 0
        self._places[slots[free]] = places[free]
        placed = self._places[slots] == places
        unsuited = np.zeros(len(self._multipliers), bool)
        unsuited[buckets[~placed]] = True
        self._places[slots[placed & unsuited[buckets]]] = 0
        return places[unsuited[buckets]]

    def _locate(self, keys: Ints) -> tuple[Ints, Ints]:
        """Each key's bucket and slot."""
        # Without the addition, no multiplier could move the key 0.
        hashes = keys.view(np.uint64) + _MIXER
        hashes *= _MIXER
        buckets = (hashes >> self._bucket_shift).view(np.int64)
        hashes *= self._multipliers.take(buckets)
        hashes >>= self._slot_shift
        return buckets, hashes.view(np.int64)

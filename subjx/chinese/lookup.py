"""Fast look-ups: one value through a cache, or many integer keys at once."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from subjx.chinese.arrays import Bools, Ints, constant

Key = TypeVar("Key")
Value = TypeVar("Value")
_MIXER = constant(0x9E3779B97F4A7C15, np.uint64)
_FITS_THE_CACHE = 16_000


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
    that no other key has. The top bits of the product are the slot. The slot holds the other bits,
    which tell its key from an absent one, and below them the key's place. (By chance, under one
    absent key in 10^12 would have the same product.)
    """

    def __init__(self, keys: Ints) -> None:
        # At most four keys to a bucket, and at least five slots to two keys.
        bucket_bits = max(len(keys).bit_length() - 2, 1)
        slot_bits = max((len(keys) * 5 // 2).bit_length(), 4)
        self._bucket_shift = constant(64 - bucket_bits, np.uint64)
        self._slot_shift = constant(64 - slot_bits, np.uint64)
        self._slot_bits = constant(slot_bits, np.uint64)
        self._too_far = constant(len(keys) + 1, np.uint64)
        self._multipliers = np.ones(1 << bucket_bits, np.uint64)
        self._slots = np.zeros(1 << slot_bits, np.uint64)
        waiting = np.arange(len(keys))
        multiplier = int(_MIXER)
        while len(waiting):
            multiplier = multiplier * int(_MIXER) % (1 << 64)
            waiting = waiting[~self._settle(keys.take(waiting), waiting + 1, multiplier)]

    def find(self, keys: Ints) -> Ints:
        """The place of each key, counted from 1, or 0 for a key that is not there."""
        hashes, buckets = self._mixed(keys)
        hashes *= self._multipliers.take(buckets)
        places = self._slots.take((hashes >> self._slot_shift).view(np.int64))
        hashes <<= self._slot_bits
        places ^= hashes
        places *= places < self._too_far
        return places.view(np.int64)

    def find_rows(self, keys: Ints) -> Iterable[Ints]:
        """`find` for each row of keys. Long rows go one at a time, to stay in the CPU's cache."""
        return map(self.find, keys) if keys.size > _FITS_THE_CACHE else self.find(keys)

    def _settle(self, keys: Ints, places: Ints, multiplier: int) -> Bools:
        """Try one multiplier for these keys, and say whose whole bucket it suits."""
        hashes, buckets = self._mixed(keys)
        self._multipliers[buckets] = multiplier
        hashes *= np.uint64(multiplier)
        slots = (hashes >> self._slot_shift).view(np.int64)
        contents = hashes << self._slot_bits | places.view(np.uint64)
        free = self._slots.take(slots) == 0
        self._slots[slots[free]] = contents[free]
        placed = self._slots.take(slots) == contents
        unsuited = np.zeros(len(self._multipliers), bool)
        unsuited[buckets[~placed]] = True
        settled = ~unsuited.take(buckets)
        self._slots[slots[placed & ~settled]] = 0
        return settled

    def _mixed(self, keys: Ints) -> tuple[NDArray[np.uint64], Ints]:
        """Each key's hash and bucket."""
        # Without the addition, no multiplier could move the key 0.
        hashes = keys.view(np.uint64) + _MIXER
        hashes *= _MIXER
        return hashes, (hashes >> self._bucket_shift).view(np.int64)

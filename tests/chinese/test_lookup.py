import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from subjx.chinese.lookup import KeyTable

KEYS = st.integers(0, 2**62) | st.integers(0, 50)


@given(st.sets(KEYS, max_size=300), st.lists(KEYS))
def test_agrees_with_a_dictionary(keys, others):
    places = {key: place for place, key in enumerate(sorted(keys), 1)}
    asked = [*others, *keys]
    found = KeyTable(np.array(sorted(keys), np.int64)).find(np.array(asked, np.int64))
    assert found.tolist() == [places.get(key, 0) for key in asked]


def test_keys_that_share_a_slot():
    keys = np.unique(np.random.default_rng(0).integers(0, 2**62, 20_000))
    assert KeyTable(keys[::2]).find(keys).tolist() == [
        0 if n % 2 else n // 2 + 1 for n in range(len(keys))
    ]

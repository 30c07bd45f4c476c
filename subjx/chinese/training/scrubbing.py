"""Takes names and contact details out of a model that is adapted: version 1 let them in."""

from dataclasses import replace

import numpy as np

from subjx.chinese.keys import BEFORE_SHIFT, split_keys
from subjx.chinese.methods.features import TEMPLATES
from subjx.chinese.model import Model
from subjx.chinese.vocabulary import column, identity
from subjx.chinese.words import WordTable


def scrubbed(model: Model, table: WordTable) -> Model:
    """Without the words that may be personal, and the pairs of words that may spell a name."""
    words = ["", *model.knowledge.words]
    described = np.array([[0] * column.WIDTH, *(table.describe(word or "?") for word in words[1:])])
    kinds = described[:, column.IDENTITY] % (1 << identity.CHECKSUM_SHIFT)
    banned = np.array([not table.may_be_stored(word) for word in words])

    templates, before, own = split_keys(model.weights.keys)
    before, own = before % column.DENIED, own % column.DENIED
    reads = np.array([(each.before, each.own) for each in TEMPLATES]).take(templates, axis=0)
    first, second = before * (reads[:, 0] == column.WORD), own * (reads[:, 1] == column.WORD)
    surnames = np.isin(kinds, (identity.SURNAME, identity.SURE_SURNAME))
    given = surnames[second] | (kinds[second] == identity.GIVEN_NAME)
    opens = surnames[first] & (given | (kinds[second] == identity.TITLE))
    # A pair that goes on from a name is known by its low certainty: few sentences had it.
    rare = model.weights.certainty < 3
    named = opens | (given & rare & np.isin(first, second[opens & given]))
    named |= banned[first] | banned[second]
    # The characters at which those pairs meet are entries too.
    meetings = described[first, column.LAST] << BEFORE_SHIFT | described[second, column.FIRST]
    characters = (reads == (column.LAST, column.FIRST)).all(axis=1)
    named |= characters & np.isin(before << BEFORE_SHIFT | own, meetings[named])

    # A blank keeps the numbers of the words after it.
    kept = ["" if gone else word for word, gone in zip(words[1:], banned[1:], strict=True)]
    knowledge = replace(model.knowledge, words=kept)
    return replace(model, knowledge=knowledge, weights=model.weights.only(~named))

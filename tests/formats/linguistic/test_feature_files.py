import csv
import io

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.io.arff import loadarff

from subjx.english.style.table import Block, FeatureTable
from subjx.formats.linguistic.feature_files import RowHead, write_arff, write_csv

MATRICES = arrays(float, array_shapes(min_dims=2, max_dims=2), elements=st.floats(0, 100))


def table_of(matrix, names=None):
    columns, rows = matrix.T.nonzero()
    names = names or [f"fw:{column}" for column in range(matrix.shape[1])]
    return FeatureTable(
        names, [Block.of_cells([(rows, columns, matrix[rows, columns])], len(matrix))], names
    )


def written(write, *arguments):
    file = io.BytesIO()
    write(file, *arguments)
    return file.getvalue().decode("utf-8-sig")


@given(MATRICES)
def test_other_readers_get_the_values_back(matrix):
    heads, table = [RowHead(row, "a b", True) for row in range(len(matrix))], table_of(matrix)
    _, *rows = csv.reader(io.StringIO(written(write_csv, heads, table)))
    assert [list(map(float, row[2:])) for row in rows] == matrix.tolist()
    data, _ = loadarff(io.StringIO(written(write_arff, heads, table, "fw", False)))
    assert [list(row)[:-1] for row in data] == matrix.tolist()


def test_users_text_stays_text_and_an_unmeasured_row_is_blank():
    heads = [RowHead("=1+1\n0", "it's, 5%", True), RowHead(2, "", False), RowHead(3, "", True)]
    table = table_of(np.array([[0, 0.5], [0, 0]]), ["bow:1,000", "bow:n't"])
    assert list(csv.reader(io.StringIO(written(write_csv, heads, table)))) == [
        ["id", "label", "bow:1,000", "bow:n't"],
        ["'=1+1\n0", "it's, 5%", "0", "0.5"],
        ["2", "", "", ""],
        ["3", "", "0", "0"],
    ]
    assert written(write_arff, heads, table, "bow", True).splitlines()[3:] == [
        r"@attribute 'bow:n\'t' numeric",
        r"@attribute class {'it\'s, 5\%'}",
        "",
        "@data",
        "% =1+1 0",
        r"{1 0.5,2 'it\'s, 5\%'}",
        "% 3",
        "{2 ?}",
    ]

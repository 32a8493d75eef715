"""From a file, a DataFrame or a matrix to data that can be tested."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from sepsolve import limits
from sepsolve.data.cells import delimiter_of, positions, rows_of
from sepsolve.data.columns import Floats, Table
from sepsolve.data.definiteness import SINGULAR, check_definite
from sepsolve.data.independence import Continuous, Data, Discrete
from sepsolve.data.matrices import Matrix, looks_like_matrix, matrix_of
from sepsolve.data.tables import table_of_frame, table_of_rows
from sepsolve.errors import InputError, note
from sepsolve.formats.files import PathLike, read_text, source_name
from sepsolve.graphs.edges import Names, names, spell, spell_all

FEW_LEVELS = 5  # whole numbers with no more values than this are taken for labels


def load(
    source: Any,
    *,
    columns: Names | None = None,
    sample_size: int | None = None,
    test: str | None = None,
    missing: str = "refuse",
    decimal: str | None = None,
) -> Data:
    """The data in a file, a DataFrame, a mapping of names to columns, or a `Matrix`.

    `test` is "fisher-z" or "g2", `missing` is "refuse" or "drop", and `decimal` is "." or ",".
    A DataFrame with the same names on its rows and columns is a covariance or correlation matrix.
    """
    for what, value, choices in [
        ("test", test, ("fisher-z", "g2")),
        ("missing", missing, ("refuse", "drop")),
        ("decimal", decimal, (".", ",")),
    ]:
        if value is not None and value not in choices:
            raise InputError(f"{what} is {choices[0]!r} or {choices[1]!r}, not {value!r}")
    wanted = None if columns is None else names(columns)
    if isinstance(source, str | os.PathLike):
        source = _read(source, wanted, decimal)
    elif hasattr(source, "index") and list(getattr(source, "columns", [None])) == _row_names(source):
        source = matrix_of(list(rows_of(source.to_csv(), None)), None)
    elif isinstance(source, Mapping) or hasattr(source, "columns"):
        source = table_of_frame(source, wanted)
    if isinstance(source, Matrix):
        if test == "g2":
            raise InputError("G² needs a table of cases, and this is a matrix", source.source)
        return _from_matrix(source.among(wanted) if wanted else source, sample_size)
    if not isinstance(source, Table):
        raise TypeError(f"data are a path, a DataFrame, a mapping or a Matrix, not {type(source).__name__}")
    if sample_size is not None:
        raise InputError(
            "a sample size goes with a matrix, and this is no full square or triangle", source.source
        )
    return _from_table(source.complete(missing == "drop"), test)


def as_data(source: Any, columns: Sequence[str] | None = None) -> Data:
    """`source` itself, or what `load` makes of it. It must have the columns."""
    if not isinstance(source, Data):
        return load(source, columns=columns)
    positions(columns or (), source.variables, source.source)
    return source


def _row_names(frame: Any) -> list[Any]:
    return [] if callable(frame.index) else list(frame.index)


def _read(path: PathLike, columns: Sequence[str] | None, decimal: str | None) -> Matrix | Table:
    text, source = read_text(path), source_name(path)
    rows = list(rows_of(text, source))
    width = max((len(row.cells) for row in rows[:20]), default=0)
    if looks_like_matrix(rows[: width + 20]):
        return matrix_of(rows, source)
    return table_of_rows(rows, columns, decimal, delimiter_of(text) == ";", source)


def _from_matrix(matrix: Matrix, sample_size: int | None) -> Continuous:
    size = matrix.sample_size if sample_size is None else sample_size
    if size is None:
        raise InputError("this matrix comes with no sample size; give it with --sample-size", matrix.source)
    if matrix.sample_size not in (None, size):
        note(f"the sample size {size} is used in place of the stated {matrix.sample_size}", matrix.source)
    _check_size(matrix.names, size, len(matrix.names) + 2, matrix.source)
    return _continuous(matrix.names, np.array(matrix.values), size, matrix.source)


def _from_table(table: Table, test: str | None) -> Data:
    size, source = table.values.shape[-1], table.source
    _check_size(table.names, size, 4, source)
    levels = {name: np.unique(row) for name, row in zip(table.names, table.values, strict=True)}
    if constant := [name for name in table.names if len(levels[name]) == 1]:
        raise InputError(
            f"{spell_all(constant)}: the same in every row; choose others with --columns", source
        )
    measured = [
        v
        for v, some in levels.items()
        if v not in table.text and (len(some) > FEW_LEVELS or (some % 1).any())
    ]
    if test == "g2" or (test is None and not measured):
        if many := [name for name in table.names if 2 * len(levels[name]) > size]:
            cause = f"{spell(many[0])} has {len(levels[many[0]]):,} values in {size:,} rows, too many for G²"
            raise InputError(f"{cause}; choose other columns with --columns", source)
        if test is None and not table.text:
            note("every column holds a few whole numbers, so G² is used; see --test", source)
        return Discrete(table.names, table.values, source)
    if labels := [name for name in table.text if len(levels[name]) > 2]:
        cause = f"Fisher's z needs numbers, and there are labels in {spell_all(labels)}"
        raise InputError(f"{cause}; choose other columns with --columns, or use --test g2", source)
    if table.text:
        note(f"the two labels of {spell_all(table.text)} are taken for 0 and 1", source)
    _check_size(table.names, size, len(table.names) + 2, source)
    with np.errstate(all="ignore"):
        return _continuous(table.names, np.cov(table.values), size, source)


def _check_size(variables: Sequence[str], size: int, least: int, source: str | None) -> None:
    most = limits.DATA_VARIABLES
    if not 2 <= len(variables) <= most:
        raise InputError(f"tests need 2 to {most:,} variables, not {len(variables):,}", source)
    if size < least:
        raise InputError(f"too few cases: {size}, where {len(variables)} variables need {least}", source)


def _continuous(variables: Sequence[str], covariance: Floats, size: int, source: str | None) -> Continuous:
    for name, variance in zip(variables, covariance.diagonal(), strict=True):
        if not np.isfinite(variance):
            raise InputError(f"the values of {spell(name)} are too large; rescale them", source)
    if not _clearly_definite(covariance):
        check_definite(variables, covariance.tolist(), source)
    return Continuous(variables, covariance, size, source)


def _clearly_definite(covariance: Floats) -> bool:
    with suppress(np.linalg.LinAlgError):
        return bool((np.linalg.cholesky(covariance).diagonal() ** 2 > SINGULAR * covariance.diagonal()).all())
    return False

import pyarrow.compute as pc
import pytest
from pyarrow import csv, parquet

from ddi_core.errors import InputError
from ddi_core.export import predictions
from ddi_core.export.predictions import write_predictions


def test_every_pair_is_written_once_as_a_check_judges_it(library, tmp_path):
    written = write_predictions(library, path := tmp_path / "all.parquet")
    table, n = parquet.read_table(path), len(library.names)
    assert written == len(table) == n * (n - 1) // 2
    assert ("propagated_twosides" in table.column_names) == library.is_full
    for pair in library.check(["warfarin", "amiodarone", "loratadine"]).pairs:
        (row,) = table.filter((pc.field("a") == pair.a) & (pc.field("b") == pair.b)).to_pylist()
        assert pair.to_dict().items() <= row.items()


def test_novel_predictions_alone(builtin, tmp_path):
    write_predictions(builtin, tmp_path / "all.csv")
    written = write_predictions(builtin, tmp_path / "novel.CSV", novel_only=True)
    novel = csv.read_csv(tmp_path / "all.csv").filter(pc.field("verdict") == "predicted")
    assert written == len(novel)
    assert csv.read_csv(tmp_path / "novel.CSV")["b"].to_pylist() == novel["b"].to_pylist()


def test_an_interrupted_run_leaves_the_old_file(builtin, tmp_path, monkeypatch):
    def interrupt(step, share):
        if share:
            raise KeyboardInterrupt

    monkeypatch.setattr(predictions, "PAIRS_A_BLOCK", 100)
    (path := tmp_path / "all.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_predictions(builtin, path, progress=interrupt)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(("name", "cause"), [("all.txt", "must end in"), ("no/all.csv", "cannot be written")])
def test_a_bad_path_names_the_cause(builtin, tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        write_predictions(builtin, tmp_path / name)

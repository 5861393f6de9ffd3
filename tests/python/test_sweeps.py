"""Sweeps, variants and saved figures from Python."""

from pathlib import Path

import ludolab


def test_dicts_give_sweeps_and_variants(tmp_path: Path) -> None:
    log = tmp_path / "runs.db"
    result = ludolab.tournament("hex", ["mcts", "random"], sweep={"playouts": [2, 20]},
                                vary={"size": range(4, 6)}, games=6, seed=1, db=log)
    assert [variant.game for variant in result.variants] == ["hex:size=4", "hex:size=5"]
    assert [row.swept.playouts for row in result.variants[0].standings[:2]] == ["2", "20"]
    ludolab.report(db=log, figures=tmp_path, only=["elo-by-size.svg"])
    assert "mcts, playouts=20" in (tmp_path / "elo-by-size.svg").read_text()

import subprocess
import sys

from helpers import ROOT


def test_the_fitted_heuristic_beats_the_guessed_one():
    output = subprocess.run([sys.executable, ROOT / "examples/python/heuristic.py", "--games=300"],
                            capture_output=True, text=True, check=True).stdout
    assert "The SPRT accepts H1" in output

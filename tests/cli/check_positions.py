"""Compares p.npz, p.csv and games.jsonl of one run, in the working folder."""

import csv
import json

import numpy

arrays = dict(numpy.load("p.npz"))
rows = list(csv.DictReader(open("p.csv")))
games = [json.loads(line) for line in open("games.jsonl")]

assert [move for game in games for move in game["moves"]] == [m.decode() for m in arrays["move"]]
assert arrays["features"].shape == (len(rows), 2, len(arrays["feature_names"]))
assert list(arrays["features"][0, :, 0]) == [7, 7]
assert arrays["entry_indexes"].max() < arrays["table_sizes"].sum()
searched = 0
for index, row in enumerate(rows):
    assert row["position"].lstrip("'") == arrays["position"][index].decode()
    assert list(numpy.flatnonzero(arrays["results"][index])) == games[int(row["game"])]["winners"]
    for seat in (0, 1):
        values = [float(row[f"{name.decode()}_{seat}"]) for name in arrays["feature_names"]]
        assert numpy.allclose(values, arrays["features"][index, seat], atol=1e-4)
        own = slice(*arrays["entry_starts"][2 * index + seat:][:2])
        entries = zip(arrays["entry_indexes"][own], arrays["entry_times"][own])
        assert row[f"entries_{seat}"].split() == [f"{entry}:{times}" for entry, times in entries]
    own = slice(*arrays["visit_starts"][index:][:2])
    visits = dict(zip(arrays["visit_moves"][own], arrays["visit_counts"][own]))
    assert row["visits"].split() == [f"{move.decode()}:{count}" for move, count in visits.items()]
    assert numpy.isnan(arrays["score"][index]) == (row["mover"] == "-1") == (not visits)
    if len(visits) > 1:
        searched += 1
        assert sum(visits.values()) == 30
        assert visits[row["move"].encode()] == max(visits.values())
assert searched > 10

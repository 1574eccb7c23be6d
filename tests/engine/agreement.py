"""What a frame of a small corpus must show, according to the oracle."""

PHASES = ("count", "best", "merge", "add")


def assert_agrees(frame, result, counts, max_merges):
    merges, merge, phase = len(result.merges), frame.merge, frame.phase
    places = [(0, "idle"), *((m, p) for m in range(1, merges + 1) for p in PHASES), (merges, "done")]
    assert places[frame.position] == (merge, phase)

    in_words = result.steps[merge - (phase in ("count", "best"))]
    in_vocabulary = merge - (phase in ("count", "best", "merge"))
    assert frame.metrics.step == f"{in_vocabulary} / {max_merges}"
    assert frame.metrics.vocab == str(result.vocab_size(in_vocabulary))
    assert frame.metrics.tokens == str(in_words.total)
    assert abs(float(frame.metrics.compression.removesuffix("x")) - result.steps[0].total / in_words.total) < 0.00501
    assert frame.curve[-1][1] == in_words.total
    assert all(result.steps[step].total == total for step, total in frame.curve)

    assert [row.tokens.ids for row in frame.words.rows] == in_words.words
    assert [row.count for row in frame.words.rows] == [f"{count:,}" for count in counts.values()]
    assert {token for word in in_words.words for token in word} <= frame.styles.keys()

    winner = result.merges[merge - 1] if phase in PHASES[1:] else None
    assert frame.pair == winner
    ranked = [] if phase == "idle" else result.steps[merge - (phase != "done")].pairs
    expected = ranked[:12] + [row for row in ranked[12:] if row[0] == winner]
    assert [(row.pair, row.count) for row in frame.pairs] == [(pair, f"{count:,}") for pair, count in expected]
    assert frame.pair_total == len(ranked)
    assert [row.pair for row in frame.pairs if row.role in ("best", "chosen")] == ([winner] if winner else [])
    if phase == "best":
        assert sum(int(row.adds.replace(",", "") or 0) for row in frame.words.rows) == dict(ranked)[winner]

    rules = list(enumerate(result.merges[:in_vocabulary], 1))[-32:]
    assert [(rule.merge, rule.pair) for rule in frame.rules] == rules

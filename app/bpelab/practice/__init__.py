"""BPE by hand: problems, marking, diagnosis and worksheets."""

"""The stateful engine behind one page. It does no I/O and starts no thread, so any host can run it."""

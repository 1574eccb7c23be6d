"""The host of the engine in a web worker, under Pyodide."""

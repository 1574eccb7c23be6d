"""Helpers for the tests, the benchmarks and the README."""

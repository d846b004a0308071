"""Each feature through each door, timed beside its baseline in one run: `python -m benchmarks`."""

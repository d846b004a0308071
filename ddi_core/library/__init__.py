"""A library of drugs, records and scores: its build and its store."""

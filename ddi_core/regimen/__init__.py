"""From a medication list to verdicts, explanations and decisions."""

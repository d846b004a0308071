"""The names of WHO's ATC classes and codes."""

import re

from ddi_core.sources.catalogue import Files
from ddi_core.sources.published import read_table


def read_atc_names(files: Files) -> dict[str, str]:
    return {row["atc_code"]: row["atc_name"] for row in read_table(files["who_atc.csv"])}


def is_combination(atc_name: str) -> bool:
    """A combination's code would put amlodipine among the statins."""
    return bool(re.search(r"\b(and|with|combinations?)\b", atc_name))

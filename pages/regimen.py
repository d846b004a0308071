"""Regimen: a medication list in, the pairs that matter out."""

import streamlit as st

from ddi_core.regimen.check import check_lines
from pages.widgets import editing, results, session

left, right = st.columns([1, 2.3], gap="large")
with left:
    st.title("Regimen", anchor=False)
    editing.show()

with right:
    if editing.refused():
        st.button("Show the earlier list's findings")
    elif not session.lines():
        st.info("Paste a medication list, pick drugs or read a file, and its interactions appear here.")
    else:
        report = check_lines(session.library(), session.lines())
        st.title("Example list" if session.is_example() else "Findings", anchor=False)
        results.summary(report)
        results.findings(report)
        results.downloads(report)
        if report.pairs:
            results.matrix(report)
            results.every_pair(report)

"""Classes: any set of drugs against any other."""

import streamlit as st

from pages.widgets import class_comparison, class_overview, url

st.title("Classes", anchor=False)
url.tabs({"Members": class_comparison.show, "All classes": class_overview.show})

"""Pictures for the pages and the reports."""

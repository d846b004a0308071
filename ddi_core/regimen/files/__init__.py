"""Medication lists as files: text, tables, workbooks and FHIR."""

"""Reports and tables on their way out."""

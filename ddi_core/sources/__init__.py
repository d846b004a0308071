"""The catalogue, the download, and one reader for each publisher."""

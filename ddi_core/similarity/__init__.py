"""Drug profiles in, similarity matrices out."""

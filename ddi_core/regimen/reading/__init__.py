"""The steps by which a line of text becomes products: terms, items, standing, route and doubts."""

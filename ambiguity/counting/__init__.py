"""Count layouts: groups, orders, tables and polynomials."""

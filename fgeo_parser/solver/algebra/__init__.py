"""Numbers, polynomials, and the equations of one problem."""

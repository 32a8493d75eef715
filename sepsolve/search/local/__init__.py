"""Local search, compiled by numba. It only ever finds graphs; proofs are left to the solver."""

"""Site administrators, who decide who has an account."""

"""Events as tidy tables, simulation and the coach."""

"""Spanish Patience, Baker's Dozen and Spider: rules, solver and site."""

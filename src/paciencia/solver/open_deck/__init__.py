"""What the solvers of one pack dealt face up have in common: Baker's Dozen and FreeCell."""

"""Who is asking: a member or a guest."""

"""Developers' tools. What they make is committed, so that users need none of them."""

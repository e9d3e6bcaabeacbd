"""One proved board for each variant and date, and how everyone did on it."""

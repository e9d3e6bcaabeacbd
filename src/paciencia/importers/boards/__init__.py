"""A board from outside. Once `forms` has told whose form it is, a typed one takes three steps:

    tokens     each line becomes its heading or label, and its cards, in a `vocabulary`
    layout     the lines become piles and columns, by way of `rows` if the table is written so
    checking   the piles become a position, with its face-down cards, or a fault with its line

None of them guesses silently: each notes what it infers, or asks, through a `reading.Context`.
"""

"""A board from outside. A typed one passes through these in turn:

    forms        which program's form it is, or which language
    scanning     what each line begins with: a pile's name or a column's label
    cells        the cards and gaps of a line, in a `vocabulary`
    typed        which lines are titles, other piles, and the table
    columns      the table's columns, by way of `rows` if it is written so
    written      the position, with its `hidden` cards and in our `suits`

None of them guesses silently: each notes what it infers, or asks, through a `reading.Context`.
"""

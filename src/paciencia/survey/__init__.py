"""Solving or playing many deals at once.

`questions` asks the solver, `running` spreads a range of deals over any `Executor`, and
`executors` provides those. `files` keeps the answers, `tally` sums them up, and `plot` draws that.
"""

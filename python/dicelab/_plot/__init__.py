"""dicelab-plot: draws the CSV files that dicelab writes.

Data flows one way: `reading` yields a `table`, the module in `charts` that `kinds` picks for its header makes a
`figure.Chart` out of `marks`, and `output` writes the picture. The file of --result joins as a `charts.companion`.
"""

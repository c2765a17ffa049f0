"""The page of --html: dicelab describes it in JSON, and this adds the charts and tables of the CSVs that it names."""

"""A module for each kind of CSV, which turns its rows into a chart."""

"""The long campaigns, tests and measurements, and the tables in the docs that they fill."""

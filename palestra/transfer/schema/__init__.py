"""The columns of each table that moves, by subject. `palestra/transfer/tables.py` puts them in order."""

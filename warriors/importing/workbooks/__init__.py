"""Reading a spreadsheet's own file: `.xlsx` or `.ods`."""

"""From bytes to rows: encodings, tables, workbooks, JSON and the platforms' exports."""

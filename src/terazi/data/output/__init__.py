"""Writing a table as CSV, a workbook or Parquet, a block at a time."""

"""Tables: reading them, typing their columns, splitting their rows and writing them.

    formats     one reader a file format, which gives `Cells`
    columns     what one column's cells mean
    reading     the stages from a source to a `Table` with its `Schema`
    resampling  rounds of training and testing
    output      CSV, workbooks and Parquet

The modules beside them hold those three types, and how single values are written.
"""

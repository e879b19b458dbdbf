"""Files as people and their tools save them, turned into rows and documents. No Django.

`documents.Reader` takes a file through four steps:

1. Unpacking: `files`, with `zip_names` and `x_archive`.
2. Each format into a `sheets.Sheet` of rows: `formats` chooses among `delimited`, `workbooks`, `json_values` (with
   `nesting`), `parquet`, `tags`, `feeds` and `prose`.
3. Which column is which: `mapping` and `time_columns` judge a `sample` by `names` and by shapes.toml.
4. Each row into a `records.Record`: `layout`, with `markup` for its text and `timing` for its time.

`sheet_reader` runs the last two. `collecting` gathers documents in memory, and `rows` reads tables of other things.
"""

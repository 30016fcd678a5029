"""Writes the files beside it, which use what DuckDB can't write. Needs pyarrow."""

import datetime

import pyarrow as pa
import pyarrow.parquet as pq

table = pa.table({
    "time": pa.array([datetime.datetime(1960, 1, 2, 3, 4, 5, 6), None], pa.timestamp("us", "UTC")),
    "half": pa.array([1.5, -0.25], pa.float32()).cast(pa.float16()),
    "list": [[[1], [2, None]], None],
    "text": ["checked", ""],
})
pq.write_table(table, "int96.parquet", store_schema=False, use_deprecated_int96_timestamps=True,
               use_compliant_nested_type=False)
pq.write_table(table, "pages-v2.parquet", store_schema=False, data_page_version="2.0", write_page_checksum=True,
               write_statistics=False, use_dictionary=False, compression={"list": "zstd", "time": "gzip"})

numbers = range(300)
small_pages = pa.table({"text": [f"value {n}" for n in numbers], "list": [[n] * (n % 4) for n in numbers]})
pq.write_table(small_pages, "small-pages.parquet", store_schema=False, write_statistics=False, row_group_size=200,
               data_page_size=1, write_batch_size=25, dictionary_pagesize_limit=500)

"""Writes the datasets that `make bench` reads, too large to keep: `make_large.py pictures|addresses FOLDER`."""

import io
import os
import sys
import tarfile
import zipfile
from pathlib import Path

import pyarrow
import pyarrow.csv
import pyarrow.parquet as parquet

PICTURE_COUNT: int = 1000
ROWS_IN_GROUP: int = 1_000_000


def write_pictures() -> None:
    """From 0.jpg, 1.jpg and so on in the folder. Each gets a last byte or two of its own, so that none repeats."""
    names = [f"{row}.jpg" for row in range(PICTURE_COUNT)]
    pictures = [Path(name).read_bytes() + row.to_bytes(2, "big") for row, name in enumerate(names)]
    table = pyarrow.table({"image": [{"bytes": data, "path": name} for name, data in zip(names, pictures)]})
    parquet.write_table(table, "one-page.parquet")
    parquet.write_table(
        table, "small-pages.parquet", use_dictionary=False, write_batch_size=1, data_page_size=1, write_page_index=True)
    with zipfile.ZipFile("pictures.zip", "w") as archive, tarfile.open("pictures.tar", "w") as tar:
        for name, data in zip(names, pictures):
            archive.writestr(name, data)
            header = tarfile.TarInfo(name)
            header.size = len(data)
            tar.addfile(header, io.BytesIO(data))


def addresses(rows: range) -> pyarrow.Table:
    """Nothing listens on port 1, so the pictures fail at once."""
    return pyarrow.table({
        "url": [f"http://127.0.0.1:1/{row * 0x9E3779B97F4A7C15 % 2**64:016x}/{row}.jpg" for row in rows],
        "caption": [f"a photograph of thing {row}" for row in rows],
        "score": [row * 7919 % 10007 / 10007 for row in rows],
    })


def write_addresses() -> None:
    parquet.write_table(addresses(range(10_000)), "10000.parquet")
    million = addresses(range(ROWS_IN_GROUP))
    parquet.write_table(million, "1000000.parquet")
    pyarrow.csv.write_csv(million, "1000000.csv")
    with parquet.ParquetWriter("10000000.parquet", million.schema) as writer:
        for first in range(0, 10_000_000, ROWS_IN_GROUP):
            writer.write_table(addresses(range(first, first + ROWS_IN_GROUP)))


if __name__ == "__main__":
    os.chdir(sys.argv[2])
    {"pictures": write_pictures, "addresses": write_addresses}[sys.argv[1]]()

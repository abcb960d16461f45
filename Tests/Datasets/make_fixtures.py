"""Writes the files beside this script with the programs that datasets are published with. See `make fixtures`."""

import datetime
import decimal
import functools
import http.server
import io
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import datasets
import duckdb
import openpyxl
import polars
import pyarrow
import pyarrow.parquet as parquet
import pyarrow.parquet.encryption as encryption
import webdataset
import xlsxwriter
from PIL import Image

ROWS: range = range(1, 41)
FEW_ROWS: range = range(1, 4)


def picture(number: int) -> bytes:
    """One flat colour, the same as `TestSite.pixel`."""
    levels = [32, 72, 112, 152, 192, 232]
    colour = (levels[number % 6], levels[number // 6 % 6], levels[number // 36 % 6])
    file = io.BytesIO()
    Image.new("RGB", (64, 48), colour).save(file, "PNG")
    return file.getvalue()


def image(number: int) -> dict[str, Any]:
    return {"bytes": picture(number), "path": f"{number}.png"}


def caption(number: int) -> str:
    return f"row {number}."


def write_with_duckdb(table: pyarrow.Table, name: str, options: str = "") -> None:
    duckdb.sql(f"copy (select * from \"table\") to '{name}' (format parquet {options})")


def write_pictures() -> None:
    table = pyarrow.table({"image": [image(n) for n in ROWS], "caption": [caption(n) for n in ROWS]})
    parquet.write_table(table, "pictures-pyarrow.parquet", row_group_size=16, data_page_version="1.0")
    parquet.write_table(
        table, "pictures-indexed.parquet", use_dictionary=False, write_batch_size=3, data_page_size=1,
        write_page_index=True, compression="zstd", data_page_version="2.0")
    polars.DataFrame(table).write_parquet("pictures-polars.parquet")
    flat = pyarrow.table({"blob": [picture(n) for n in ROWS], "caption": table["caption"]})
    write_with_duckdb(flat, "pictures-duckdb.parquet")

    features = datasets.Features(image=datasets.Image(), label=datasets.ClassLabel(names=["cat", "dog", "fox"]))
    columns = {"image": [image(n) for n in ROWS], "label": [n % 3 for n in ROWS]}
    datasets.Dataset.from_dict(columns, features=features).to_parquet("pictures-datasets.parquet")

    # Entry n of the dictionary is not row n here.
    repeated = [image(7), None, image(7), image(2), None, image(1), image(2)]
    parquet.write_table(pyarrow.table({"image": repeated}), "repeats.parquet")
    lists = [[image(1), image(2)], [], None, [image(3)]]
    parquet.write_table(pyarrow.table({"images": lists, "title": ["a", "b", "c", "d"]}), "lists.parquet")
    # Far enough into their group for the reader to keep its place.
    many = [None if n % 7 == 0 else picture(n % 5 + 1) for n in range(1, 1301)]
    table_of_many = pyarrow.table({"image": many, "images": [[picture(9), each] for each in many]})
    parquet.write_table(table_of_many, "many.parquet", write_batch_size=99, data_page_size=1, data_page_version="1.0")
    rivals = {"image": pyarrow.nulls(1, pyarrow.binary()), "mask": [image(2)], "pixel_values": [image(1)]}
    parquet.write_table(pyarrow.table(rivals), "rivals.parquet")
    addresses = pyarrow.table({"URL": [f"ok/{n}.png" for n in ROWS], "TEXT": table["caption"], "score": list(ROWS)})
    parquet.write_table(addresses, "addresses.parquet", row_group_size=16)


def write_gaps() -> None:
    """Lists with nulls at the start, at the end and throughout, and pictures in a column whose name does not say so."""
    tags = [[None, "cat"], ["cat", None, "dog", None], [None, ""], [], None]
    table = pyarrow.table({
        "url": [f"{n}.png" for n in range(len(tags))],
        "tags": tags,
        "grid": [[None, [None, 3], [4]], [[1]], [[None]], [[]], None],
        "masks": [[None, picture(1)], [picture(2)], [None], [], None],
        "output": [picture(3), None, b"words", picture(4), None]})
    parquet.write_table(table, "gaps.parquet")


def record(n: int) -> dict[str, Any]:
    return {
        "text": None if n % 7 == 0 else f"word {n // 2} é",
        "small": None if n % 5 == 0 else n % 4 - 2,
        "large": (-3) ** (n % 39),
        "score": n / 8,
        "flag": n % 3 == 0,
        "price": decimal.Decimal(n * 37 - 500).scaleb(-2),
        "day": datetime.date(1969, 12, 1) + datetime.timedelta(days=n),
        "size": None if n % 11 == 0 else {"width": n, "unit": None if n % 2 else "px"},
        "tags": None if n % 13 == 0 else [None if k == 2 else f"t{n + k}" for k in range(n % 5)],
    }


def fields(name: str, value: Any) -> Iterator[str]:
    if isinstance(value, (dict, list)):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value, start=1):
            yield from fields(f"{name}.{key}".lstrip("."), inner)
    elif value is not None:
        yield f"{name}={str(value).lower()}"


def write_values() -> None:
    """The same rows in every codec and encoding, and as text."""
    records = [record(n) for n in range(150)]
    Path("values.txt").write_text("".join("; ".join(fields("", each)) + "\n" for each in records))
    table = pyarrow.Table.from_pylist(records)
    for codec in ["none", "snappy", "gzip", "brotli", "zstd", "lz4"]:
        version = "1.0" if codec in ["none", "snappy", "brotli"] else "2.0"
        # The dictionary fills up, and later pages are plain.
        parquet.write_table(
            table, f"values-{codec}.parquet", compression=codec, data_page_version=version, write_batch_size=40,
            data_page_size=1, dictionary_pagesize_limit=300, write_statistics=False, store_schema=False,
            write_page_index=codec in ["snappy", "zstd"])
    encodings = {
        "text": "DELTA_BYTE_ARRAY", "tags.list.element": "DELTA_LENGTH_BYTE_ARRAY", "large": "DELTA_BINARY_PACKED",
        "small": "DELTA_BINARY_PACKED", "score": "BYTE_STREAM_SPLIT", "flag": "RLE"}
    parquet.write_table(table, "values-deltas.parquet", use_dictionary=False, column_encoding=encodings)
    polars.DataFrame(table).write_parquet("values-polars.parquet", row_group_size=60)
    write_with_duckdb(table, "values-duckdb.parquet")
    write_with_duckdb(table, "values-duckdb2.parquet", ", parquet_version v2")


class OpenVault(encryption.KmsClient):
    def wrap_key(self, key_bytes: bytes, master_key_identifier: str) -> str:
        return key_bytes.hex()


def write_encrypted() -> None:
    factory = encryption.CryptoFactory(lambda _: OpenVault())
    for name, is_footer_plain in [("encrypted.parquet", False), ("encrypted-column.parquet", True)]:
        settings = encryption.EncryptionConfiguration(
            footer_key="f", column_keys={"c": ["url"]}, plaintext_footer=is_footer_plain, double_wrapping=False)
        properties = factory.file_encryption_properties(encryption.KmsConnectionConfig(), settings)
        parquet.write_table(pyarrow.table({"url": ["http://x.test/1.png"]}), name, encryption_properties=properties)


def write_archives() -> None:
    with webdataset.TarWriter("webdataset.tar", mtime=0) as tar:
        for n in FEW_ROWS:
            tar.write({"__key__": f"é/{n:03}", "png": picture(n), "txt": caption(n), "json": {"score": n}})
    with zipfile.ZipFile("python.zip", "w") as archive:
        for n, method in zip(FEW_ROWS, [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2]):
            entry = zipfile.ZipInfo(f"a b/{n}.png")
            entry.compress_type = method
            with archive.open(entry, "w", force_zip64=n == 2) as member:
                member.write(picture(n))


def write_with_img2dataset(program: str) -> None:
    """The second download fails."""
    with tempfile.TemporaryDirectory() as folder:
        handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
        server = http.server.HTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for n in [1, 3]:
            Path(folder, f"{n}.png").write_bytes(picture(n))
        lines = [f"http://127.0.0.1:{server.server_port}/{n}.png,{caption(n)}\n" for n in FEW_ROWS]
        Path(folder, "list.csv").write_text("url,caption\n" + "".join(lines))
        for form, ending in [("parquet", "parquet"), ("webdataset", "tar")]:
            command = [
                program, "list.csv", "--input_format=csv", "--caption_col=caption", "--resize_mode=no",
                "--thread_count=1", f"--output_format={form}", f"--output_folder={form}"]
            subprocess.run(command, cwd=folder, check=True, env=os.environ | {"NO_ALBUMENTATIONS_UPDATE": "1"})
            shutil.copy(Path(folder, form, f"00000.{ending}"), f"img2dataset.{ending}")


def write_workbooks() -> None:
    book = openpyxl.Workbook()
    book.active.append(["See", "http://x.test/licence.html"])
    sheet = book.create_sheet("Pictures")
    sheet.append(["title", None, "photo"])
    for n in FEW_ROWS:
        sheet.append([caption(n), None, "View"])
        sheet.cell(row=n + 1, column=3).hyperlink = f"http://x.test/{n}.png"
    book.save("openpyxl.xlsx")

    # Its strings are inline in this mode.
    with xlsxwriter.Workbook("xlsxwriter.xlsx", {"constant_memory": True}) as other:
        sheet = other.add_worksheet()
        sheet.write_row(0, 0, ["title", "url"])
        sheet.write_row(1, 0, [caption(1), "http://x.test/1.png"])
        sheet.write_row(2, 0, [caption(2), '=HYPERLINK("http://x.test/2.png")'])
        sheet.write_row(3, 0, [caption(3), '=HYPERLINK("http://x.test/3.png", "View")'])


if __name__ == "__main__":
    img2dataset = os.path.abspath(sys.argv[1])
    os.chdir(Path(__file__).parent)
    write_pictures()
    write_gaps()
    write_values()
    write_encrypted()
    write_archives()
    write_workbooks()
    write_with_img2dataset(img2dataset)

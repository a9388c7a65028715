import gzip

import pandas as pd
import pytest

from holdout.data import read_table
from holdout.errors import HoldoutError
from holdout.tabular.sheet import read_sheet


@pytest.fixture
def saved(tmp_path):
    def save(content, name="table.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


@pytest.fixture
def column(saved):
    return lambda *cells: read_sheet(saved("id\tx\n" + "".join(f"a\t{it}\n" for it in cells)))


@pytest.mark.parametrize(
    "content",
    [
        "date,close\n2024-01-30,1234.5\n2024-01-31,7.25\n",
        "\ufeff Date , CLOSE \r\n2024-01-30, 1234.5\r\n\r\n,\r\n2024-01-31, 7.25",
        "date,close\r2024-01-30,1234.5\r2024-01-31,7.25\r",
        "Prices, daily\n\nDate;Close\n30.01.2024;1.234,5\n31.01.2024;7,25\n",
        "sep=;\ndate;close;\n2024-01-30;1 234,5;\n2024-01-31;7,25;\n",
        'Close,Date\n"$1,234.50",1/30/2024\n$7.25,1/31/2024\n',
        "date|close\n20240130|1234.5\n20240131|7.25\n",
        "date\tclose\n30-Jan-24\t1234.5\n31-Jan-24\t7.25\n".encode("utf-16"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved, content):
    sheet = read_sheet(saved(content), ["date", "close"])
    assert sheet.numbers(sheet.position("close")).tolist() == [1234.5, 7.25]
    assert sheet.times(sheet.position("date")).astype(str).tolist() == ["2024-01-30", "2024-01-31"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_row_is_found_as_it_was_written(saved, encoding):
    text = 'Notes de la première année\r\nNom;ID;Note\r\n"Müller; René";007;12,5\r\nZoé;008;\r\n'
    sheet = read_sheet(saved(text.encode(encoding)), ["id"])
    assert sheet.cells.loc[3].tolist() == ["Müller; René", "007", "12,5"]
    assert sheet.as_written(3) == (text.index('"'), ['"Müller; René"', "007", "12,5"])
    assert sheet.source.encode(sheet.encoding) == text.encode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("name", ["Nuño Peña", "Søren Kjær", "João", "Inès", "O’Brien"])
def test_one_accented_name_among_plain_ones_is_read_right(saved, encoding, name, caplog):
    sheet = read_sheet(saved(f"name,id\nAnn Lee,1\n{name},2\n".encode(encoding)))
    assert sheet.text(0).tolist() == ["Ann Lee", name]
    assert (name in caplog.text) == (encoding != "utf-8")  # a guess is never silent


def test_title_rows_are_found_with_no_expected_heading(saved):
    sheet = read_sheet(saved("Class list;;\nname;id;mark\nAda;1;3,5\nBo;2;4\n"))
    assert (sheet.above, sheet.header) == ([["Class list", "", ""]], ["name", "id", "mark"])


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234", "5,5"], [1.234, 5.5]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["0,125"], [0.125]),
        (["1.234"], [1.234]),
        (["(2.5)", "−3", "1e-3", "1'000"], [-2.5, -3, 0.001, 1000]),
        (["0.1234567890123456789", "141.21240234375"], [0.1234567890123456789, 141.21240234375]),
    ],
)
def test_numbers(column, cells, values):
    assert column(*cells).numbers(1).tolist() == values


def test_another_column_settles_a_decimal_mark(saved):
    assert read_sheet(saved("price;size\n10,25;1.200\n")).numbers(1).tolist() == [1200]
    assert read_sheet(saved("price;size\n10.25;1.200\n")).numbers(1).tolist() == [1.2]


@pytest.mark.parametrize("content", ["a;size\nx;1.200\n", 'a,size\nx,"1,200"\n'])
def test_an_ambiguous_number_is_refused(saved, content):
    with pytest.raises(HoldoutError, match=r"line 2, column 'size'.*decimals or thousands"):
        read_sheet(saved(content)).numbers(1)


@pytest.mark.parametrize("cell", ["abc", "inf", "1e999", "1,5", "5%"])
def test_a_wrong_number_is_quoted_with_its_line(column, cell):
    with pytest.raises(HoldoutError, match=f"line 4, column 'x': '{cell}'"):
        column("1.5", "2.5", cell).numbers(1)


@pytest.mark.parametrize(
    ("cell", "time"),
    [
        ("January 5th, 2024", "2024-01-05"),
        ("Fri, 5 Jan 2024 12:30 AM", "2024-01-05 00:30"),
        ("5 Sept 2024", "2024-09-05"),
        ("2024/1/5 1:02:03,5 pm", "2024-01-05 13:02:03.5"),
        ("2024-01-05T09:30:00.123456Z", "2024-01-05 09:30:00.123456"),
        ("20240105 09:30:00", "2024-01-05 09:30"),
        ("1871-02", "1871-02-01"),
        ("45296", "2024-01-05"),
        ("45296.5", "2024-01-05 12:00"),
        ("1704447000123", "2024-01-05 09:30:00.123"),
    ],
)
def test_times(column, cell, time):
    assert column(cell).times(1).tolist() == [pd.Timestamp(time)]


def test_a_change_of_zone_keeps_days_and_the_order_of_times(column):
    sheet = column("2024-11-03 00:00:00-04:00", "2024-11-04 00:00:00-05:00")
    assert sheet.times(1).diff().iloc[1] == pd.Timedelta(hours=25)
    assert sheet.times(1, keep_clock=False).astype(str).tolist() == ["2024-11-03", "2024-11-04"]


def test_one_plain_date_settles_the_order_of_day_and_month(column):
    assert column("01/02/2024", "13/02/2024").times(1).dt.month.tolist() == [2, 2]
    assert column("01/02/2024", "01/13/2024").times(1).dt.month.tolist() == [1, 1]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["01/02/2024", "01/03/2024"], "whether the day or the month comes first"),
        (["13/02/2024", "02/13/2024"], "'02/13/2024' is not a date"),
        (["2024-02-30"], "is not a date"),
        (["5 Jan 2024 25:00"], "is not a date"),
        (["30:00.1"], "is not a date"),
    ],
)
def test_doubtful_dates_are_refused(column, cells, cause):
    with pytest.raises(HoldoutError, match=cause):
        column(*cells).times(1)


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (b"", "a.csv", "is empty"),
        (b"a\0,\0b\0", "a.csv", "not text in any one encoding"),
        (b"PK\x03\x04 rest", "a.csv", "workbook"),
        (gzip.compress(b"a,b\n1,2\n", mtime=0)[:-6], "a.csv.gz", "cannot be read"),
        (b"a,b\n1,2\n3,4\n5,6,7\n", "a.csv", "line 4: 3 cells under a header of 2"),
        (b'a,b\n1,2\n3,"4\n5,6\n', "a.csv", "line 3.*quotation mark"),
    ],
)
def test_a_broken_file_is_refused_with_the_cause(saved, content, name, cause):
    with pytest.raises(HoldoutError, match=cause):
        read_sheet(saved(content, name))


def test_a_file_is_measured_after_unzipping(saved, monkeypatch):
    monkeypatch.setattr("holdout.tabular.sheet.MAX_BYTES", 1000)
    with pytest.raises(HoldoutError, match="Split it"):
        read_sheet(saved(gzip.compress(b"a,b\n" * 1000), "a.csv.gz"))


def test_two_columns_of_one_name_are_refused(saved):
    with pytest.raises(HoldoutError, match="two columns named 'close'"):
        read_sheet(saved("Close,close\n1,2\n")).position("close")


@pytest.mark.parametrize(
    "content",
    [
        "Timestamp,Price\n2024-01-30 09:30,1\n2024-01-30 09:30,2\n2024-01-30 09:31,3\n",
        "time,price\n2024-01-30 09:31,3\n2024-01-30 09:30,2\n2024-01-30 09:30,1\n",
        "Date,Time,Price\n1/30/2024,9:30,1\n1/30/2024,9:30,2\n1/30/2024,9:31,3\n",
    ],
)
def test_ticks_come_in_the_order_they_happened(saved, content):
    ticks = read_table(str(saved(content)), columns=["price"])
    assert ticks["price"].tolist() == [1, 2, 3]
    assert ticks["time"].dt.strftime("%d %H:%M").tolist() == ["30 09:30", "30 09:30", "30 09:31"]


def test_ticks_with_local_dates_keep_their_nanoseconds_and_name_a_bad_line(saved):
    rows = "time,price\n01/02/2024 09:30:00.123456789,1\n13/02/2024 23:59,2\n"
    assert read_table(saved(rows), ["price"])["time"].tolist() == [
        pd.Timestamp("2024-02-01 09:30:00.123456789"),
        pd.Timestamp("2024-02-13 23:59"),
    ]
    with pytest.raises(HoldoutError, match=r"line 4.*'30/02/2024 10:00' is not a date"):
        read_table(saved(f"{rows}30/02/2024 10:00,3\n"), ["price"])
    with pytest.raises(HoldoutError, match=r"line 2.*is ambiguous"):
        read_table(saved(rows.replace("13/02", "12/02")), ["price"])


def test_a_missing_column_is_named_beside_the_header(saved):
    with pytest.raises(HoldoutError, match=r"no column 'size'.*time, price"):
        read_table(saved("time,price\n2024-01-30,1\n"), columns=["price", "size"])

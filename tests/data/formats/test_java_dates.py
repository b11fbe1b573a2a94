from datetime import datetime

import pytest

from terazi import InputError
from terazi.data.formats.java_dates import DatePattern
from tests.helpers import table_of

NOW = datetime(2026, 6, 15)
# Each moment is what SimpleDateFormat of Java 17 gives, in English and in UTC.
READINGS = [
    ("dd/MM/yy", "05/03/58", "1958-03-05"),
    ("dd/MM/yy", "05/03/31", "2031-03-05"),
    ("d/M/y", "5/3/1931", "1931-03-05"),
    ("MM/dd/yyyy", "01/11/12", "0012-01-11"),
    ("yyMMddHHmm", "9902031405", "1999-02-03 14:05"),
    ("yyyyMMdd", "20240229", "2024-02-29"),
    ("d/M/yyyy H:m:s", "5/10/2022 21:3:2", "2022-10-05 21:03:02"),
    ("EEE MMM dd HH:mm:ss zzz yyyy", "Fri Dec 18 10:26:26 UTC 2015", "2015-12-18 10:26:26"),
    ("E MMM dd HH:mm:ss z yyyy", "Saturday June 16 22:37:11 EEST 2018", "2018-06-16 19:37:11"),
    ("yyyy-MM-dd HH:mm zzzz", "2020-01-02 03:04 Pacific Standard Time", "2020-01-02 11:04"),
    ("yyyy-MM-dd HH:mm z", "2020-01-02 03:04 GMT+5:30", "2020-01-01 21:34"),
    ("yyyy-MM-dd HH:mm Z", "2020-01-02 03:04 -0330", "2020-01-02 06:34"),
    ("yyyy-MM-dd'T'HH:mmX", "2020-01-02T03:04+03", "2020-01-02 00:04"),
    ("yyyy-MM-dd'T'HH:mmXX", "2020-01-02T03:04+0300", "2020-01-02 00:04"),
    ("yyyy-MM-dd'T'HH:mmXXX", "2020-01-02T03:04Z", "2020-01-02 03:04"),
    ("yyyy-DDD kk", "2024-366 24", "2024-12-31"),
    ("yyyy.MM.dd G 'at' K:mm a", "2001.07.04 AD at 0:08 PM", "2001-07-04 12:08"),
    ("hh 'o''clock' a, MMM d, ''yy", "12 o'clock AM, Jul 4, '01", "2001-07-04"),
    ("HH:mm:ss.S", "01:02:03.5", "1970-01-01 01:02:03.005"),
    ("yyyy", "1999", "1999-01-01"),
    ("LLLL yyyy", "march 1999", "1999-03-01"),
    ("yyyy%MM", "1999%03", "1999-03-01"),
    ("YYYY-'W'ww-u", "2001-W27-3", "2001-07-04"),
    ("yyyy-MM F E", "2024-05 2 Tue", "2024-05-14"),
    ("yyyy-MM W E", "2024-05 2 Tue", "2024-05-07"),
]


@pytest.mark.parametrize(("pattern", "text", "moment"), READINGS)
def test_a_date_is_read_as_java_reads_it(pattern, text, moment):
    assert DatePattern(pattern, NOW).parse(text) == datetime.fromisoformat(moment)


def test_the_century_turns_twenty_years_from_now():
    pattern = DatePattern("dd/MM/yy", NOW)
    assert [pattern.parse(text).year for text in ("14/06/46", "16/06/46")] == [2046, 1946]


@pytest.mark.parametrize(
    ("pattern", "text"),
    [("yyyy-MM-dd", "2023-02-29"), ("yyyy-DDD", "2023-366"), ("HH", "24"), ("HH z", "01 XYZ")],
)
def test_an_impossible_date_is_none(pattern, text):
    assert DatePattern(pattern).parse(text) is None


def test_arff_reads_by_the_pattern_and_names_what_does_not_fit(write):
    text = '@attribute born date "dd/MM/yy"\n@attribute y {p, q}\n@data\n05/03/68,p\n?,q\n'
    assert table_of(write("t.arff", text)).cell(0, 0) == "1968-03-05"
    with pytest.raises(InputError, match="line 4: '35/03/68' in 'born' is not a date"):
        table_of(write("t.arff", text.replace("05", "35")))
    with pytest.raises(InputError, match="line 1: 'QQ' in a date pattern"):
        table_of(write("t.arff", text.replace("MM", "QQ")))

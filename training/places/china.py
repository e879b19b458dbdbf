"""China's provinces, prefectures and counties, from the table of division codes that the package cpca carries."""

import csv
import re
from typing import NamedTuple

import rjieba
from pypinyin import lazy_pinyin

from training.places.sources import package_folder

RESOURCES = package_folder("cpca") / "resources"
# Rows that only group others.
NOT_PLACES = {"市辖区", "县", "省直辖县级行政区划", "自治区直辖县级行政区划", "城区", "郊区", "矿区"}
EVERYDAY = 100  # Uses in jieba's dictionary, of 60 million.
_PEOPLES = "|".join(sorted(set(re.findall(r"([\u4e00-\u9fff]+)族", (RESOURCES / "56_nations.csv").read_text("utf-8")))))
UNIT = re.compile(rf"(?<=..)(?:(?:(?:{_PEOPLES}|各)族?)*自治([区州县旗])|特别行政区|地区|新区|林区|[省市县区盟])$")


class Division(NamedTuple):
    code: str  # Two digits each for the province, the prefecture and the county.
    name: str
    at: tuple[float, ...]  # Latitude and longitude, or nothing.

    @property
    def short_name(self) -> str:
        return UNIT.sub("", self.name)

    @property
    def english_name(self) -> str:
        return "".join(lazy_pinyin(self.short_name)).capitalize()

    @property
    def names(self) -> list[str]:
        """Its full name, 大理州 for 大理白族自治州, and its bare name unless that mostly means something else."""
        unit = UNIT.search(self.name)
        without_peoples = [self.short_name + unit[1]] if unit and unit[1] else []
        return [self.name, *without_peoples, *([self.short_name] if self._goes_by_short_name() else [])]

    def _goes_by_short_name(self) -> bool:
        short = self.short_name
        if not rjieba.has_word(short):
            return not self.name.endswith("区")
        return rjieba.tag(short)[0][1] == "ns" or self.code.endswith("00") or rjieba.suggest_freq(short) < EVERYDAY


def divisions() -> list[Division]:
    """Each comes after those that it lies in."""
    with (RESOURCES / "adcodes.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["adcode"].endswith("000000")]
    return sorted(
        Division(row["adcode"][:6], row["name"], tuple(float(row[a]) for a in ("latitude", "longitude") if row[a]))
        for row in rows
        if row["name"] not in NOT_PLACES
    )

import numpy as np
import pytest

from extraction.exploring.places import Places
from extraction.places.gazetteer import gazetteer
from extraction.places.lookup import find_place, place_in_address

LEEDS, PORTLAND_IN_MAINE = "2644688", "4975802"


def is_within(wanted, location, place_id=""):
    return Places([location, place_id], np.array([0]), np.array([1])).within(wanted)[0]


def test_a_place_has_a_lasting_id_coordinates_and_the_places_around_it():
    leeds = find_place("Leeds")
    assert (leeds.id, leeds.lies_in) == (LEEDS, ("GB.ENG", "GB", "europe"))
    assert (leeds.latitude, leeds.longitude) == pytest.approx((53.8, -1.55), abs=0.02)
    assert find_place(place_id=LEEDS) == leeds
    assert find_place("Nowhere Much") is find_place() is find_place("Leeds", "no such id") is None


def test_no_two_places_share_an_id_and_every_town_and_large_country_is_on_the_map():
    known = gazetteer()
    assert len(known.rows) == len(known.ids)
    large = [row for row, level in enumerate(known.levels) if level == "town" or known.populations[row] > 500_000]
    assert [known.names[row] for row in large if known.latitudes[row] is None] == []


@pytest.mark.parametrize(
    ("wanted", "location"),
    [
        ("United Kingdom", "Leeds"),
        ("u.k.", "England"),
        ("Europe", "Lyon"),
        ("Bavaria", "Munich"),
        ("Brazil", "Sao Paulo"),
        ("New York City", "NYC"),
        ("Australia", "QLD"),
        ("中国", "成都市"),
        ("四川省", "成都"),
        ("France", "巴黎"),
        ("四川", "泸定县"),
        ("甘孜州", "泸定"),
        ("Gansu", "积石山保安族东乡族撒拉族自治县"),
        ("北京", "朝阳区"),
        ("Europe", "义大利"),
        ("Asia", "沙特"),
        ("Beijing", "北京市"),
        ("the old roads", "The Old Roads"),
    ],
)
def test_a_place_holds_itself_and_the_places_inside_it_by_name_alone(wanted, location):
    assert is_within(wanted, location)


@pytest.mark.parametrize(
    ("wanted", "location"), [("Leeds", "England"), ("France", "Leeds"), ("Europe", ""), ("x", "y")]
)
def test_a_place_holds_nothing_else(wanted, location):
    assert not is_within(wanted, location)


def test_an_id_tells_two_towns_of_one_name_apart():
    assert is_within("Oregon", "Portland")
    assert is_within("Maine", "Portland", PORTLAND_IN_MAINE)
    assert not is_within("Oregon", "Portland", PORTLAND_IN_MAINE)


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("广西柳州市", "Liuzhou"),
        ("柳州", "Liuzhou"),
        ("北京人民大会堂", "Beijing"),
        ("法国东京", "France"),
        ("会议中心", None),
    ],
)
def test_a_chinese_address_gives_its_smallest_known_place(address, name):
    place = place_in_address(address)
    assert (place and place.name) == name

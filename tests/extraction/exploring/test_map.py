import json
import re

import pytest

from extraction.maps.frames import WORLD, frame_around
from extraction.maps.outlines import land_in
from tests.extraction.exploring.conftest import link, listed, ranks
from tests.factories import make_corpus, make_run


def places(client, run):
    facet = client.get(f"/api/v1/runs/{run.pk}/facets/").json()["facets"]["location"]
    return {one["value"]: one["events"] for one in facet}


def test_a_place_includes_the_places_inside_it(client, storm_run, stories_run):
    assert ranks(client, storm_run, location="United Kingdom") == [1, 2, 4, 5]
    assert places(client, storm_run) == {"United Kingdom": 4, "England": 4, "Leeds": 2, "Sheffield": 1, "Lyon": 1}
    assert ranks(client, stories_run, location="四川省") == [1, 3]
    assert places(client, stories_run) == {"中国": 3, "四川": 2, "成都": 1, "绵阳": 1, "北京": 1}


def test_the_ways_of_writing_a_place_are_one_value(client, owner):
    run = make_run(make_corpus(owner), [{"location": name} for name in ("UK", "Britain", "United Kingdom", "Narnia")])
    assert places(client, run) == {"United Kingdom": 3, "Narnia": 1}


def test_the_map_has_a_dot_for_each_place_and_a_click_keeps_it(client, storm_run):
    storm_run.events.filter(rank=1).update(location="Narnia")
    page = client.get(f"/runs/{storm_run.pk}/map/")
    dots = {dot.name: dot for dot in page.context["map"].dots}
    assert {name: dot.events for name, dot in dots.items()} == {"Leeds": 2, "Lyon": 1, "Sheffield": 1}
    assert 0 < dots["Leeds"].x < dots["Lyon"].x < 100
    assert 0 < dots["Leeds"].y < dots["Sheffield"].y < dots["Lyon"].y < 100
    assert "1 event has no place on the map" in page.text
    assert listed(client.get(link(page, "Leeds: 2"))) == [2, 5]


@pytest.mark.parametrize("points", [[(0, 179.9)], [(-89, -180)], [(70, -170), (-45, 175)], [(60, 10), (64, -150)]])
def test_a_frame_holds_all_its_points(points):
    frame = frame_around(*zip(*points, strict=True))
    assert all(0 <= frame.across(longitude) <= 1 and 0 <= frame.down(latitude) <= 1 for latitude, longitude in points)


def test_only_the_land_in_the_frame_is_drawn():
    assert land_in(WORLD).count("M") > 200
    assert not re.search(r"\d{2,} \d{2,} \d{2,} \d{2,} \d{2,}", land_in(frame_around([-45], [-130])))  # Open sea.
    assert 0 < len(land_in(frame_around([64.9], [-18.6]))) < len(land_in(WORLD)) / 10  # Iceland.


def test_geojson_has_a_feature_for_each_event_of_the_view_with_longitude_first(client, storm_run):
    storm_run.events.filter(rank=2).update(latitude=53.5, longitude=-1.5)
    storm_run.events.filter(rank=4).update(location="")
    response = client.get(f"/runs/{storm_run.pk}/export.geojson", {"since": "2024-03-01", "ordering": "rank"})
    _, bridge, fair, power, _ = json.loads(response.getvalue())["features"]
    assert bridge["geometry"] == {"type": "Point", "coordinates": [-1.5, 53.5]}
    assert fair["geometry"]["coordinates"] == pytest.approx([4.85, 45.75], abs=0.05)
    assert (power["geometry"], power["properties"]["headline"]) == (None, "Power is out across Sheffield")
    nothing = client.get(f"/api/v1/runs/{storm_run.pk}/export.geojson", {"q": "zzz"})
    assert json.loads(nothing.getvalue()) == {"type": "FeatureCollection", "features": []}

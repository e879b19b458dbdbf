"""Invented tweets: a few happenings, and chatter to hide them in."""

import datetime
import random

from extraction.methods.lem.method import TWEETS
from tests.extraction.running import memory_run

START = datetime.datetime(2021, 3, 1)  # A Monday.

RESIGNATION = [
    "Minister Helen Varga resigns over the pension scandal",
    "BREAKING: Helen Varga resigns after pension scandal",
    "Helen Varga has resigned, and the pension scandal is why",
    "So Helen Varga resigns at last. What a scandal",
]
FLOOD = [
    "River floods homes in Lyon, hundreds evacuated",
    "Hundreds evacuated as floods hit Lyon",
    "Floods in France force families from their homes",
    "French rescuers evacuate homes as the river floods",
    "Terrible floods in Lyon, streets evacuated",
]
MARATHON = [
    "Tomas Okafor wins the marathon in Nairobi",
    "Tomas Okafor wins marathon with a sprint finish in Nairobi",
    "What a marathon! Tomas Okafor wins it",
    "Marathon record for Tomas Okafor, who wins in Nairobi",
]
BREAKFAST = [
    "Good morning London, time for coffee",
    "Morning coffee in London",
    "Good morning! Coffee and toast in London",
]
LUNCH = ["Lunch at Starbucks with a sandwich", "Eating a sandwich for lunch at Starbucks", "Starbucks lunch break"]
MUSINGS = [
    "I need a holiday so badly",
    "My cat is asleep on my keyboard again",
    "I can never find my keys",
    "Why is my homework so boring",
    "I love this song so much",
    "You are the best friend I could ask for",
]
ENDINGS = ["", "", "wow", "oh my", "just in", "indeed", "well well", "there it is", "yes really", "so there", "hmm"]


def posts(texts, count, day=0, hour=12, hours=3, add=""):
    """`count` tweets over `hours`, from `hour` on day number `day`."""
    chance = random.Random(f"{texts}{day}{hour}")
    rows = []
    for number in range(count):
        time = START + datetime.timedelta(days=day, hours=hour + hours * chance.random())
        text = f"{texts[number % len(texts)]} {add}".strip() + f" - {chance.choice(ENDINGS)}".rstrip(" -")
        rows.append({"id": f"{time:%j%H%M%S}-{number}", "text": text, "time": time.isoformat(timespec="seconds")})
    return rows


def chatter(days):
    """Breakfast and lunch at their natural hours every day, and musings at any hour."""
    daily = [(BREAKFAST, 8, 7, 2), (LUNCH, 8, 12, 1.5), (MUSINGS, 12, 6, 17)]
    return [row for day in range(days) for texts, n, hour, hours in daily for row in posts(texts, n, day, hour, hours)]


def week():
    happenings = posts(RESIGNATION, 30, day=1) + posts(FLOOD, 20, day=3, hour=8, hours=9) + posts(MARATHON, 12, day=5)
    return happenings + chatter(7)


def day(number):
    return (START + datetime.timedelta(days=number)).date()


def workspace(rows, preset="default", **options):
    return memory_run(TWEETS, rows, preset, **options)


def extract(rows, preset="default", **settings):
    return workspace(rows, preset, **settings).run()


def names(findings):
    return [finding.entity or finding.location for finding in findings]

from datetime import date

from extraction.languages.articles import Article, Floors
from extraction.languages.chinese.articles import ChineseArticles

PUBLISHED = date(2024, 5, 13)


def read(text, terms=(), floor=0.35):
    [triples] = ChineseArticles(terms=terms).phrase_triples([Article(text, 0, PUBLISHED)], Floors(floor, floor))
    return triples


def said(triple):
    return triple.subject.text, triple.trigger.text, triple.object.text


def in_full(triples):
    return [(*said(t), t.day, t.place.text, t.subject_name.text, t.negated, t.planned, t.probability) for t in triples]

"""Collections cut down or mixed, so that the judges meet the shapes of corpus that people bring."""

import datetime
import random
from collections import Counter, defaultdict
from collections.abc import Iterator

from training.posts.labelled import NOTHING, Collection
from training.posts.sources import Post

AFTERNOON = 6  # Hours.
NAMESAKES = ("Laura Whitfield", "Peter Lindqvist", "Maria Delgado")  # Invented.
STORY_NAMES, HANGERS_ON = 2, 10
HOUR = datetime.timedelta(hours=1)


def everyday(collection: Collection) -> Collection:
    """A stream without the posts on its disaster."""
    events = {post.id: collection.labels[post.id].partition("/")[0] for post in collection.posts}
    ((disaster, _),) = Counter(event for event in events.values() if event != NOTHING).most_common(1)
    return collection.varied("everyday", [post for post in collection.posts if events[post.id] != disaster])


def undated(collection: Collection) -> Collection:
    return collection.varied("undated", [post._replace(time=None) for post in collection.posts])


def afternoons(collection: Collection, count: int) -> Iterator[Collection]:
    """The stretches of a few hours in which the most happenings are told of."""
    by_stretch = defaultdict[tuple[str, int], list[Post]](list)
    for post in collection.posts:
        day, _, clock = str(post.time).partition("T")
        by_stretch[day, int(clock[:2]) // AFTERNOON].append(post)

    def happenings(posts: list[Post]) -> int:
        return sum(size >= 10 for size in Counter(collection.labels.get(post.id) for post in posts).values())

    for posts in sorted(by_stretch.values(), key=happenings, reverse=True)[:count]:
        yield collection.varied("afternoon", posts)


class Mixer:
    """Mixes a collection's events with chatter, all of it real posts, at made-up times."""

    def __init__(self, collection: Collection, chatter: list[Post]):
        self.collection, self.chatter, self.chance = collection, chatter, random.Random(collection.group)
        times = sorted(datetime.datetime.fromisoformat(str(post.time)) for post in collection.posts)
        self.start, self.days = times[0], (times[-1] - times[0]).days + 1
        by_word, by_event = defaultdict[str, list[Post]](list), defaultdict[str, list[Post]](list)
        for post in chatter:
            for word in sorted(set(post.text.split())):
                by_word[word].append(post)
        for post in collection.posts:
            by_event[collection.labels[post.id]].append(post)
        self.words = [word for word, posts in by_word.items() if len(word) > 4 and 4 <= len(posts) <= 60]
        self.plain_words = [word for word in self.words if word.isalpha()]
        self.subjects = [by_word[word] for word in self.words if word.istitle()]
        self.events = list(by_event.values())

    def _repeated(self, posts: list[Post], count: int) -> list[str]:
        """So many texts, made of few or many. Some bots end each copy differently."""
        chance = self.chance
        models = chance.sample(posts, min(chance.choice([1, 1, 2, 3, 5, 30]), len(posts)))
        endings = chance.choice([[""], self.words])
        return [f"{chance.choice(models).text} {chance.choice(endings)}" for _ in range(count)]

    def _post_at(self, text: str, hours: float) -> Post:
        time = (self.start + hours * HOUR).isoformat(timespec="seconds")
        return Post(f"mixed-{self.chance.getrandbits(48)}", text, time)

    def _scattered(self, count: int) -> list[Post]:
        drawn = self.chance.sample(self.chatter, count)
        return [self._post_at(post.text, 24 * self.days * self.chance.random()) for post in drawn]

    def _habit(self) -> list[Post]:
        """What is posted day after day, at any hour or always at the same few: a bot, an advert, a greeting."""
        chance = self.chance
        first_hour, hours = 24 * chance.random(), chance.choice([1, 3, 8, 24])
        texts = self._repeated(chance.choice(self.subjects), chance.choice([20, 60, 150]))
        return [
            self._post_at(text, 24 * chance.randrange(self.days) + first_hour + hours * chance.random())
            for text in texts
        ]

    def _banter(self) -> list[Post]:
        """A few people's remarks of one evening, with nothing in common but a name or a hashtag."""
        chance = self.chance
        surname = "".join(chance.sample(self.plain_words, 2)).title()
        subject = chance.choice([f"#{surname}", f"{chance.choice(NAMESAKES).split()[0]} {surname}"])
        start, hours = 24 * self.days * chance.random(), chance.choice([1, 2, 4])
        remarks = chance.sample(self.chatter, chance.choice([6, 8, 10]))
        return [self._post_at(f"{subject} {post.text}", start + hours * chance.random()) for post in remarks]

    def _joke(self) -> list[Post]:
        """One remark that is passed round for some hours."""
        chance = self.chance
        start, hours = 24 * self.days * chance.random(), chance.choice([2, 6, 12])
        texts = self._repeated([chance.choice(self.chatter)], chance.choice([8, 15, 40]))
        return [self._post_at(text, start + chance.expovariate(1 / hours)) for text in texts]

    def _few_posts_of(self, event: list[Post]) -> list[Post]:
        posts = self.chance.sample(event, min(len(event), self.chance.choice([8, 15, 40])))
        if self.chance.random() < 0.5:
            return posts
        return [post._replace(text=self.chance.choice(posts[:4]).text) for post in posts]

    def _mixed(self, variant: str, posts: list[Post], chatter: list[Post]) -> Collection:
        labels = self.collection.labels | dict.fromkeys((post.id for post in chatter), NOTHING)
        return Collection(self.collection.name, self.collection.group, posts + chatter, labels, variant)

    def whole(self) -> Collection:
        habits = [post for _ in range(20) for post in self._habit()]
        banter = [post for _ in range(20) for post in self._banter()]
        chatter = self._scattered(len(self.chatter)) + habits + banter
        return self._mixed("among chatter", self.collection.posts, chatter)

    def with_hangers_on(self) -> Collection:
        """A story, and chatter that borrows its commonest names, as all does that is collected by keyword."""
        uses = Counter(word for post in self.collection.posts for word in post.text.split() if word.istitle())
        names = " ".join(word for word, _ in uses.most_common(STORY_NAMES))
        kinds = (self._habit, self._joke, self._banter)
        chatter = [post for kind in kinds for _ in range(HANGERS_ON) for post in kind()]
        borrowing = [post._replace(text=f"{post.text} {names}") for post in chatter]
        return self._mixed("with hangers-on", self.collection.posts, borrowing)

    def small(self) -> Collection:
        """A few hundred posts at most, as in a first trial."""
        chance = self.chance
        events = chance.sample(self.events, chance.choice([1, 2, 3, 4, 6]))
        chatter = [post for _ in range(chance.choice([0, 2, 4])) for post in self._habit()]
        chatter += self._scattered(chance.choice([0, 50, 300]))
        posts = [post for event in events for post in self._few_posts_of(event)]
        if chance.random() < 0.5:
            # One person does several things in a week, and they are several events.
            name = chance.choice(NAMESAKES)
            posts = [post._replace(text=f"{name} says {post.text}") for post in posts]
        return self._mixed("small", posts, chatter)

    def small_afternoon(self) -> Collection:
        """The same, with every post at a random time of one afternoon."""
        small = self.small()
        times = (self.start + AFTERNOON * HOUR * self.chance.random() for _ in small.posts)
        posts = [
            post._replace(time=time.isoformat(timespec="seconds"))
            for post, time in zip(small.posts, times, strict=True)
        ]
        return small.varied("small afternoon", posts)

    def one_story(self) -> Collection:
        """Nothing but one event, of which talk dies down over several days."""
        chance, event = self.chance, self.chance.choice(self.events)
        label, hours = self.collection.labels[event[0].id], chance.choice([12, 24, 48])
        texts = self._repeated(event, chance.choice([30, 100, 300]))
        posts = [self._post_at(text, chance.expovariate(1 / hours)) for text in texts]
        labels = dict.fromkeys((post.id for post in posts), label)
        return Collection(self.collection.name, self.collection.group, posts, labels, "one story")

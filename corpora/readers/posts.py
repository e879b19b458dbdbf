"""Posts as X (API v1.1, v2 and archives) and Bluesky give them, reduced to flat records."""

from typing import Any

# A record with none of these keys is no post of theirs, or is flat already.
SIGNS = frozenset(
    {"id_str", "retweeted_status", "extended_tweet", "referenced_tweets", "note_tweet", "tweet", "uri", "post"}
)


def at(value: Any, *path: str) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, dict)]


def with_includes(data: Any, includes: Any) -> Any:
    """The posts of a v2 response, each holding its author and the posts it refers to."""
    if not includes:
        return data
    users, tweets = ({str(item.get("id")): item for item in objects(at(includes, key))} for key in ("users", "tweets"))
    for post in [*tweets.values(), *objects(data)]:
        post.setdefault("author", users.get(str(post.get("author_id"))))
    for post in objects(data):
        for reference in objects(post.get("referenced_tweets")):
            reference.update(tweets.get(str(reference.get("id")), {}))
    return data


def flat(row: dict[str, Any]) -> dict[str, Any]:
    """A JSON record with the fields of its objects as columns, such as `user.name`."""
    if not SIGNS.isdisjoint(row):
        row = _post(row)
    if dict not in map(type, row.values()):
        return row
    columns = {}
    for name, value in row.items():
        if isinstance(value, dict):
            columns.update({f"{name}.{key}": inner for key, inner in value.items()})
        else:
            columns[name] = value
    return columns


def _post(record: dict[str, Any]) -> dict[str, Any]:
    post = at(record, "post") or at(record, "tweet")
    if not isinstance(post, dict):
        post = record
    content = post.get("record") or post.get("value")
    if "uri" in post and isinstance(content, dict):
        return {
            "id": post["uri"],
            "text": content.get("text"),
            "created_at": content.get("createdAt"),
            "author": at(post, "author", "handle"),
        }
    if not (text := _full_text(post)):
        return post
    retweeted = [item for item in objects(post.get("referenced_tweets")) if item.get("type") == "retweeted"]
    original = retweeted[0] if retweeted else post.get("retweeted_status")
    if whole := _full_text(original):
        # The post's own text is cut at 140 characters, but its start always names the author.
        prefix = text.partition(": ")[0] if text.startswith("RT @") else f"RT @{_author(original) or 'unknown'}"
        text = f"{prefix}: {whole}"
    return {**post, "id": post.get("id_str") or post.get("id"), "text": text, "full_text": text}


def _full_text(post: Any) -> str:
    paths = (("note_tweet", "text"), ("extended_tweet", "full_text"), ("full_text",), ("text",))
    return next((text for path in paths if (text := at(post, *path)) and isinstance(text, str)), "")


def _author(post: Any) -> Any:
    return at(post, "user", "screen_name") or at(post, "author", "username")

"""What an API sends beside its posts: errors, and the users and posts that they refer to."""

from typing import Any

from corpora.readers.records import shown
from corpora.readers.sheets import Broken

STATUS_KEYS = frozenset({"status", "code", "status_code", "statusCode", "ok", "success", "errno", "error_code"})
MESSAGE_KEYS = frozenset({"message", "msg", "title", "detail", "description", "reason", "type", "data", "request_id"})
ERROR_SIGNS = STATUS_KEYS | {"error", "errors", "detail"}


def api_error(value: dict[str, Any]) -> Broken | None:
    """For an object that has neither a text nor a list of records."""
    if ERROR_SIGNS.isdisjoint(value):
        return None
    codes = [value[key] for key in STATUS_KEYS & value.keys()]
    failed = any(code in ("error", "fail", "failed") or (isinstance(code, int) and 400 <= code < 600) for code in codes)
    is_problem = {"title", "detail"} <= value.keys() and str(value.get("type")).startswith(("about:", "http"))
    only_status = bool(codes) and value.keys() <= STATUS_KEYS | MESSAGE_KEYS and "title" not in value
    has_errors = value.get("error") or value.get("errors")
    is_refused = value.get("ok") == 0 or value.get("success") is False
    if is_refused or (not value.get("data") and (failed or is_problem or only_status or has_errors)):
        return Broken("It is an API's error message.", shown(value))
    return None


def _objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, dict)]


def join_includes(response: dict[str, Any]) -> None:
    """Give each post of an X API v2 response its author and the posts that it refers to."""
    if not isinstance(includes := response.get("includes"), dict):
        return
    posts = _objects(response.get("data"))
    users = {str(user.get("id")): user for user in _objects(includes.get("users"))}
    included = {str(post.get("id")): post for post in _objects(includes.get("tweets") or includes.get("posts"))}
    for post in [*included.values(), *posts]:
        post.setdefault("author", users.get(str(post.get("author_id"))))
    for post in posts:
        for reference in _objects(post.get("referenced_tweets") or post.get("referenced_posts")):
            reference.update(included.get(str(reference.get("id")), {}))

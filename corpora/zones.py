"""Where a corpus's “today” is meant, unless its owner says otherwise. No Django."""

USUAL_ZONES = {"tweets": "UTC", "articles": "Asia/Shanghai"}

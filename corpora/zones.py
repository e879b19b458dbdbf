"""Where a corpus's “today” is meant, until its owner or the language of its documents says otherwise. No Django."""

USUAL_ZONES = {"tweets": "UTC", "articles": "Asia/Shanghai"}

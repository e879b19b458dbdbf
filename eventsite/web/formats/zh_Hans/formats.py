DATE_FORMAT = "Y年n月j日"
DATETIME_FORMAT = "Y年n月j日 H:i"
# A field is filled in with the first, and a browser's date picker takes no other.
DATE_INPUT_FORMATS = ["%Y-%m-%d", "%Y/%m/%d", "%Y年%m月%d日"]
# As in the figures that messages and charts write for themselves.
THOUSAND_SEPARATOR = ","
NUMBER_GROUPING = 3

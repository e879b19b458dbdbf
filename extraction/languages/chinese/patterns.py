"""Stretches of news text that have a fixed form: dates, amounts, datelines and asides."""

from extraction.languages.chinese.characters import HAN

DIGIT = "0-9０-９"
LETTER = "A-Za-zＡ-Ｚａ-ｚÀ-ÖØ-öø-ÿ"
NUMERAL = "〇零一二三四五六七八九十"

_COUNT = rf"(?:[{DIGIT}]{{1,2}}|[{NUMERAL}]{{1,3}})"
_YEAR = rf"(?:(?:[{DIGIT}]{{4}}|[{NUMERAL}]{{4}})年|今年|去年|明年|前年|同年|当年|次年)"
_MONTH = rf"(?:{_COUNT}|本|上个?|下个?)月"
_DAY = rf"{_COUNT}[日号]"
# Any character that a date may start with. Trying this first spares most characters all the forms below.
_DATE_START = f"(?=[{DIGIT}{NUMERAL}今去明前同当次本上下昨大后周星])"
DATE = (
    rf"{_DATE_START}(?:{_YEAR}?{_MONTH}{_DAY}|[{DIGIT}]{{4}}[-/][{DIGIT}]{{1,2}}[-/][{DIGIT}]{{1,2}}"
    rf"|[{DIGIT}]{{1,2}}日(?![元圆均内游]|[线本](?![{HAN}]))"
    r"|[今昨明][天日晚]|今[晨早]|昨夜|(?<![此日目之以提年月周天])大?前天|(?<![此日之以随最])后天(?!性)"
    r"|(?<![每两三四几数多一])[本上下]?(?:周|星期)[一二三四五六日](?![次个本]))"
)
PERIOD = rf"{_YEAR}(?:{_MONTH}[份初底末]?|[初底末度])?|{_COUNT}月[份初底末]?"

_UNIT = (
    "[美欧日港韩澳]?元|英镑|个百分点|个基点|个月|小时|分钟|公里|千米|平方公里|平方米|千瓦时?|人次|周年|赛季"
    "|个(?!人)|分(?!别)|[名位家支次场届岁吨米倍例点天年枚座辆架项件条张款部轮批亩秒列]"
)
NUMBER = rf"第?[{DIGIT}]+(?:[.．:：/比-][{DIGIT}]+|,[{DIGIT}]{{3}})*[%％]?[多余]?[百千万亿]*[多余]?(?:{_UNIT})?"
LATIN = rf"[{DIGIT}]*[{LETTER}][{LETTER}{DIGIT}]*(?:(?:[ .&'’+-]|\. )[{LETTER}{DIGIT}]+(?![{DIGIT}年月日]))*\.?"

_OUTLET = rf"[{HAN}{LETTER}]{{0,8}}?(?:网|社|报|体育|娱乐|财经|科技|新闻|客户端)(?:站|综合)?"
_CREDIT = r"记者|通讯员|编辑|责编|作者|来源|摄影|图片来源|供图|撰文|校对"
DATELINE = (
    rf"(?:^|(?<=\n))[ \t\u3000\xa0]*(?:据?[{HAN}{LETTER}]{{2,16}}{_COUNT}月{_DAY}"
    r"(?:[电讯]|消息|专电)(?![影视话力信动商])"
    rf"|{_OUTLET}(?:快?讯|消息(?=[:：(（\s]))|原标题(?=[:：])"
    rf"|(?:[{HAN}]{{0,8}}?(?:{_CREDIT})[:：/]|(?:本报|新华社)记者)[^\n。，]{{0,30}}(?=\n|$))[:：，,]?"
)
ASIDE = r"[(（][^()（）\n]{0,60}[)）]|【[^【】\n]{0,30}】|\[[^\[\]\n]{0,30}\]"

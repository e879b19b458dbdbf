"""Closed classes of Chinese words, folded."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NEVER_IN_NAMES = frozenset(
    "的了是在和与及或被把将就都也还又很太不没有我你他她它这那个们吗呢吧啊呀对给让从向于为已称说等"
)
SETTINGS = _words("在 于 位于 地处 抵达 前往 赴")
PREPOSITIONS = SETTINGS | _words("对 向 从 给 与 和 被 由 为 把")
CONTESTS = _words("vs 对阵 战胜 击败 不敌 负于 迎战")
CREDITING = _words("据 来自 via")
REPORTING = _words("报道 消息 记者 讯 电 获悉 数据 测定")
STOP_WORDS = _words(
    "没有 不是 就是 还是 可以 可能 应该 能够 需要 进行 成为 作为 具有 表示 认为 觉得 知道 时候 东西 事情 这么 那么 "
    "不会 不能 不要 还有 只有 出来 起来 开始 来说 相关 有关 方面 情况 问题 一下 有点 大家 感觉 真的 真是 确实"
)
# They tell of following an event, or of a feeling, and not of what happened.
FILLERS = _words(
    "新闻 消息 最新 快讯 突发 报道 记者 视频 直播 现场 图片 微博 热搜 话题 超话 网友 转发 评论 点赞 关注 看到 看看 "
    "希望 期待 喜欢 感谢 加油 平安 祈福 祈祷 恭喜 祝福 厉害 哈哈 哈哈哈 卧槽 正式 显示 发生"
)
KINDS_OF_BODY = _words(
    "公司 有限公司 股份 集团 银行 大学 学院 医院 协会 委员会 基金会 俱乐部"
)  # Names end so, but these are none.
OUTLET_ENDINGS = (
    "新闻",
    "日报",
    "晚报",
    "时报",
    "晨报",
    "都市报",
    "周刊",
    "电视台",
    "卫视",
    "通讯社",
    "新闻网",
    "财经",
)
OUTLETS = _words("新华社 新华网 中新社 中新网 人民网 央视 央视网 总台 路透社 美联社 法新社 彭博社")
PLACE_UNITS = tuple("省市县区州旗盟镇乡村岛")

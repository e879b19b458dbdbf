from extraction.languages.chinese.language import CHINESE
from extraction.languages.english.language import ENGLISH

LANGUAGES = {language.code: language for language in (ENGLISH, CHINESE)}

"""What the Python source says to people, found by how it is written, so that the engine need mark nothing.

A string counts if it starts like a sentence or a label, or ends like a sentence. Lower-case words go in terms.txt.
"""

import ast
import re
from collections.abc import Iterator

from eventsite.web.translating import BETWEEN_SENTENCES, PLACEHOLDER
from translating import CHECKOUT, Message

PACKAGES = ("eventsite", "corpora", "extraction", "annotation", "monitoring")
# What only programs, commands and those who run the server see.
NOT_FOR_PAGES = re.compile(
    r"/(api|migrations|management|calling)/|(api|serializers|schema)\.py"
    r"|^eventsite/(backup|broker|postgres|processes|server|settings|database|home|health|first_account)"
)
# In these a field's `help_text` is for the API's schema alone.
HELP_NOT_SHOWN = re.compile(r"/models|(exploring|dictionaries)/filters|gold/listing")
# In these a lone word is one that a language's reader looks for.
WORDS_ARE_DATA = re.compile(r"extraction/languages/\w+/(?!language\.py|(.*/)?stages\.py)")
# Logging, errors that are not the user's, and functions whose strings are not words.
SILENT_CALLS = re.compile(r"(log|logger|logging|re)\..*|.*\.(getLogger|execute|split)|(?!.*Validation).*Error|_exact")
# Capitalised words of protocols and classes, and names that are the same in every language.
NOT_WORDS = {
    *("Accept", "Authorization", "Bearer", "Connection", "Feature", "Host", "Labelling", "Mc", "Point", "Referer"),
    *("Revision", "Role", "Atom", "Discord", "Eventsite", "Excel", "Fluxer", "Guilded", "Mattermost", "Parquet"),
}
GETTEXT = ("gettext", "gettext_noop", "pgettext", "pgettext_lazy")
LIKE_PROSE = re.compile(r"[A-Z][a-z]+(-[a-z]+)?([ :.,].*)?|([A-Z][A-Za-z]*:? [a-z]|“).*|.* .*[.?]", re.DOTALL)
# Regular expressions, markup, SQL and the names of files.
LIKE_CODE = re.compile(r"\(\?|\.\{extension\}|[<$]|\b(CASE|DELETE|DROP|FROM|INSERT|SELECT|SET|SHOW|UPDATE|WHERE)\b")


def messages() -> Iterator[tuple[Message, str]]:
    for package in PACKAGES:
        for path in sorted((CHECKOUT / package).rglob("*.py")):
            file = path.relative_to(CHECKOUT).as_posix()
            if not NOT_FOR_PAGES.search(file):
                yield from ((message, file) for message in messages_in(path.read_text(encoding="utf-8"), file))


def messages_in(source: str, file: str = "") -> list[Message]:
    finder = Finder(shows_help=not HELP_NOT_SHOWN.search(file))
    finder.visit(ast.parse(source))
    return [message for message in finder.found if " " in message.english or not WORDS_ARE_DATA.match(file)]


class Finder(ast.NodeVisitor):
    def __init__(self, shows_help: bool) -> None:
        self.shows_help = shows_help
        self.found: list[Message] = []

    def visit_Expr(self, node: ast.Expr) -> None:
        if not isinstance(node.value, ast.Constant):  # A docstring.
            self.visit(node.value)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> None:
        for part in [*node.decorator_list, *node.args.defaults, *node.body]:
            is_rows_name = node.name == "__str__" and isinstance(part, ast.Return) and len(node.body) == 1
            if not is_rows_name:
                self.visit(part)

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        if any(ast.unparse(base).endswith("TextChoices") for base in node.bases):
            unlabelled = [
                one for one in node.body if isinstance(one, ast.Assign) and isinstance(one.value, ast.Constant)
            ]
            self.found += [Message(ast.unparse(one.targets[0]).replace("_", " ").title()) for one in unlabelled]
        self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> None:
        if ast.unparse(node.targets[0]) != "__all__":
            self.visit(node.value)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        for part in ast.walk(node.annotation):
            if isinstance(part, ast.Call):  # A setting's title and description.
                self.visit(part)
        if node.value:
            self.visit(node.value)

    def visit_keyword(self, node: ast.keyword) -> None:
        if node.arg != "help_text" or self.shows_help:
            self.visit(node.value)

    def visit_Call(self, node: ast.Call) -> None:
        function = ast.unparse(node.func)
        if function in GETTEXT:
            strings = [str(one.value) for one in node.args if isinstance(one, ast.Constant)]
            if len(strings) == len(node.args):
                self.found.append(Message(strings[-1], context=strings[0] if len(strings) > 1 else None))
        elif not SILENT_CALLS.fullmatch(function):
            self.generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> None:
        if isinstance(node.value, str):
            self._consider(node.value)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> None:
        text, names = "", list[str]()
        for part in node.values:
            if isinstance(part, ast.FormattedValue):
                names.append(_name_of(part.value))
                repeats = names.count(names[-1])
                text += f"{{{names[-1]}{repeats if repeats > 1 else ''}}}"
                self.visit(part.value)
            elif isinstance(part, ast.Constant):
                text += str(part.value)
        self._consider(text)

    def _consider(self, text: str) -> None:
        if LIKE_CODE.search(text):
            return
        text = re.sub(r"(?<=\.)\{\w+\}$", "", text.strip())  # A further sentence, which brings its own space.
        text = re.sub(r"^\{\w+\} (?=[A-Z][a-z])", "", text)  # An earlier one.
        sentences = BETWEEN_SENTENCES.split(text)
        if text not in NOT_WORDS and LIKE_PROSE.fullmatch(text if len(sentences) == 1 else sentences[0]):
            self.found += [Message(one) for one in sentences if re.search("[a-z]{2}", PLACEHOLDER.sub("", one))]


def _name_of(value: ast.expr) -> str:
    """What a translator would call it: `text` for `entry.text[:40]`."""
    match value:
        case ast.Name(name) | ast.Attribute(_, name):
            return name.lower().strip("_")
        case ast.Call(ast.Name("pluralize")) | ast.IfExp(_, ast.Constant("" | "s"), ast.Constant("" | "s")):
            return "ending"
        case ast.Call(ast.Name("len")):
            return "count"
        case ast.Call(ast.Attribute(ast.Constant(), "join")):
            return "list"
        case ast.Call(ast.Attribute(inner)) | ast.Call(_, [inner, *_]) | ast.Subscript(inner) | ast.BinOp(inner):
            return _name_of(inner)
    return "value"

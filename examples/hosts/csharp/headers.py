"""Reads Kartwheel's public headers. It knows only the plain C that they keep to, and refuses the
rest, so that nothing is ever left out in silence."""

import re
from dataclasses import dataclass, field
from pathlib import Path


class HeaderError(Exception):
    pass


@dataclass
class Value:
    """A member, a parameter or a result."""

    type: str
    name: str
    stars: int = 0
    const: bool = False
    count: str = ""
    doc: list[str] = field(default_factory=list)


@dataclass
class Struct:
    name: str
    members: list[Value]
    doc: list[str]
    # A struct with no name in C has one made from this path: its named owner, then members.
    path: tuple[str, ...] = ()


@dataclass
class Function:
    result: Value
    parameters: list[Value]
    doc: list[str]


@dataclass
class Api:
    # Each constant is a Value whose `count` holds its expression.
    constants: list[Value] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)
    opaque: list[str] = field(default_factory=list)
    structs: list[Struct] = field(default_factory=list)
    callbacks: list[Function] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)


TOKEN = re.compile(r"///<[^\n]*|///[^\n]*|//[^\n]*|#(?:\\\n|[^\n])*|[\w.]+|<<|\S")
NUMBER_MACRO = re.compile(r"#define (KW_\w+) +(\S.*?)\s*(?:///< (.*))?$")
NOT_NUMBERS = ("KW_API", "KW_VISIBLE")


class Reader:
    def __init__(self, path: Path, api: Api) -> None:
        self.path, self.api = path, api
        self.tokens: list[str] = TOKEN.findall(path.read_text(encoding="utf-8"))
        self.at = 0
        self.doc: list[str] = []
        self.latest = Value("", "")

    def peek(self) -> str:
        """Passes over comments and directives, and gathers what they say. Empty at the end."""
        while self.at < len(self.tokens):
            token = self.tokens[self.at]
            if token.startswith("///<"):
                self.latest.doc.append(token[4:].strip())
            elif token.startswith("///"):
                self.doc.append(token[3:].strip())
            elif token.startswith("#"):
                self.directive(token)
            elif not token.startswith("//"):
                return token
            self.at += 1
        return ""

    def take(self, expected: str = "") -> str:
        token = self.peek()
        if not token or expected not in ("", token):
            near = " ".join(self.tokens[max(0, self.at - 6):self.at + 1])
            raise HeaderError(f"{self.path}: expected {expected or 'more'} at: {near}")
        self.at += 1
        return token

    def accept(self, token: str) -> bool:
        return self.peek() == token and bool(self.take())

    def take_doc(self) -> list[str]:
        self.peek()
        doc, self.doc = self.doc, []
        return doc

    def take_until(self, *ends: str) -> str:
        words = []
        while self.peek() not in ends:
            words.append(self.take())
        return " ".join(words).replace("- ", "-", words[:1] == ["-"])

    def directive(self, text: str) -> None:
        macro = NUMBER_MACRO.match(text)
        if macro and macro[1] not in NOT_NUMBERS:
            doc = self.doc + ([macro[3]] if macro[3] else [])
            self.api.constants.append(Value("", macro[1], count=macro[2], doc=doc))
        self.doc = []

    def base_type(self) -> tuple[str, bool]:
        const = self.accept("const")
        return self.take(), const

    def stars(self) -> int:
        count = 0
        while self.accept("*"):
            count += 1
            self.accept("const")
        return count

    def declarator(self, base: str, const: bool) -> Value:
        value = Value(base, "", self.stars(), const)
        value.name = self.take()
        if self.accept("["):
            value.count = self.take_until("]")
            self.take("]")
        return value

    def parameters(self) -> list[Value]:
        self.take("(")
        found = []
        while not self.accept(")"):
            base, const = self.base_type()
            if base != "void" or self.peek() != ")":
                found.append(self.declarator(base, const))
            self.accept(",")
        return found

    def members(self, name: str, path: tuple[str, ...]) -> list[Value]:
        self.take("{")
        found = []
        while not self.accept("}"):
            doc = self.take_doc()
            if self.accept("struct"):
                declared = self.inner_struct(name, path)
            else:
                declared = self.plain_members(name)
            for member in declared:
                member.doc = list(doc)
            self.latest = declared[-1]
            self.take(";")
            found += declared
        return found

    def plain_members(self, owner: str) -> list[Value]:
        base, const = self.base_type()
        start = self.at
        stars = self.stars()
        if self.accept("("):
            self.take("*")
            name = self.take()
            self.take(")")
            result = Value(base, f"{owner}_{name}", stars, const)
            self.api.callbacks.append(Function(result, self.parameters(), []))
            return [Value(result.name, name, 1)]
        self.at = start
        return self.declarators(base, const)

    def declarators(self, base: str, const: bool) -> list[Value]:
        declared = [self.declarator(base, const)]
        while self.accept(","):
            declared.append(self.declarator(base, const))
        return declared

    def inner_struct(self, owner: str, path: tuple[str, ...]) -> list[Value]:
        """The struct is named for the member that follows it, so that is looked up first."""
        end, depth = self.at, 0
        while depth != 1 or self.tokens[end] != "}":
            depth += {"{": 1, "}": -1}.get(self.tokens[end], 0)
            end += 1
        member = self.tokens[end + 1]
        name = f"{owner}_{member}"
        path += (member + "[0]" * (self.tokens[end + 2] == "["),)
        self.api.structs.append(Struct(name, self.members(name, path), [], path))
        return self.declarators(name, False)

    def enum(self, doc: list[str]) -> None:
        self.take("{")
        while not self.accept("}"):
            self.latest = Value("int32_t", "", doc=self.take_doc() or list(doc))
            self.latest.name = self.take()
            self.take("=")
            constant = self.latest
            constant.count = self.take_until(",", "}")
            self.api.constants.append(constant)
            self.accept(",")
            doc = []

    def typedef(self, doc: list[str]) -> None:
        if self.accept("struct"):
            name = self.take()
            if self.peek() == "{":
                self.api.structs.append(Struct(name, self.members(name, (name,)), doc, (name,)))
            else:
                self.api.opaque.append(name)
            self.take(name)
            return
        value = self.declarator(*self.base_type())
        if self.peek() == "(":
            self.api.callbacks.append(Function(value, self.parameters(), doc))
        else:
            self.api.aliases[value.name] = value.type

    def read(self) -> None:
        while self.peek():
            doc = self.take_doc()
            if self.accept("enum"):
                self.enum(doc)
            elif self.accept("typedef"):
                self.typedef(doc)
            else:
                self.take("KW_API")
                result = self.declarator(*self.base_type())
                self.api.functions.append(Function(result, self.parameters(), doc))
            self.take(";")


def read_headers(paths: list[Path]) -> Api:
    api = Api()
    for path in paths:
        Reader(path, api).read()
    return api

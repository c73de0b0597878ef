"""Writes names.inc: each function, struct member and constant of the public headers, with its type
or its value. Only version 1.0.0 may."""

import re
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
sys.dont_write_bytecode = True
sys.path.insert(0, str(ROOT / "examples/hosts/csharp"))
from headers import read_headers  # noqa: E402

# Limits, sizes and counts may rise, and the version will.
MAY_RISE = re.compile(
    r"_MAX_|_(NAME|NUMBER|MESSAGE|LABEL|REASON|MEMORY)_SIZE|PARAM_COUNT"
    r"|_VERSION_(MINOR|PATCH)"
)


def c_type(value):
    stars = "*" * value.stars
    # The only pointers to pointers in the headers are constant lists.
    return "const " * value.const + f"{value.type} {stars.replace('**', '*const *')}".strip()


def signature(function):
    types = [c_type(p) + (" *" if p.count else "") for p in function.parameters]
    return f"{c_type(function.result)}, ({', '.join(types) or 'void'})"


def lines(api):
    callbacks = {callback.result.name: callback for callback in api.callbacks}
    unnamed = {struct.name for struct in api.structs if len(struct.path) > 1}
    for function in api.functions:
        yield f"FUNCTION({function.result.name}, {signature(function)})"
    for struct in api.structs:
        owner, *inner = struct.path
        for member in struct.members:
            path = ".".join(inner + [member.name + "[0]" * bool(member.count)])
            if member.type in callbacks:
                yield f"CALLBACK({owner}, {path}, {signature(callbacks[member.type])})"
            # `last` and `cursor` are the library's own.
            elif member.type not in unnamed and inner[:1] not in (["last"], ["cursor"]):
                yield f"MEMBER({owner}, {path}, {c_type(member)})"
    values = {constant.name: constant.count for constant in api.constants}
    for name, value in values.items():
        value = re.sub(r"KW_\w+", lambda other: values[other[0]], value)
        yield f"{'AT_LEAST' if MAY_RISE.search(name) else 'CONSTANT'}({name}, {value})"


def main():
    api = read_headers(sorted((ROOT / "include/kartwheel").glob("*.h")))
    version = [each.count for each in api.constants if each.name.startswith("KW_VERSION")]
    if version != ["1", "0", "0"]:
        sys.exit("names.inc is the list of version 1.0.0, and no later version may rewrite it.")
    text = "// The names of version 1.0, from list_names.py. No line may be changed or removed.\n"
    (HERE / "names.inc").write_text(text + "\n".join(lines(api)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

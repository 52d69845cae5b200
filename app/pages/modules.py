"""Serving the modules that every visit needs as two files.

On a slow device a request costs the page more time than the module that it brings. So an entry is
served with all that it imports: each module becomes a block that leaves its exports in an object,
and an import of it reads that object. Every other module stays a file of its own.
"""

import posixpath
import re
from collections.abc import Iterable

ENTRIES = ("js/main.js", "js/start.js")
IMPORT = re.compile(r'^import (?:(\{[^}]*\}|\* as \w+) from )?"(\.[^"]+)";', re.MULTILINE)
PASSED_ON = re.compile(r'^export \{[^}]*\} from "(\.[^"]+)";', re.MULTILINE)
ON_DEMAND = re.compile(r'(?<=\bimport\(["`])\.[^"`]+')
EXPORT = re.compile(r"^export (?=(?:const|class|function|async function) (\w+))", re.MULTILINE)
"""Any other export stays in its block, where a browser refuses it: `let` would go stale unseen."""
EAGER = "//# allFunctionsCalledOnLoad\n"
"""Has Chromium compile the whole file on another thread while it downloads."""


class Modules:
    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = sources
        self.entry_of: dict[str, str] = {}
        for entry in ENTRIES:
            for name in self.with_imports([entry]):
                self.entry_of.setdefault(name, entry)

    def imported_by(self, name: str) -> list[str]:
        return [resolve(relative, name) for _, relative in IMPORT.findall(self.sources[name])]

    def with_imports(self, names: Iterable[str]) -> list[str]:
        """The modules and all that they import, in the order in which a browser runs them."""
        seen, order = set(), []

        def visit(name: str) -> None:
            if name in self.sources and name not in seen:
                seen.add(name)
                passed_on = [resolve(each, name) for each in PASSED_ON.findall(self.sources[name])]
                for module in self.imported_by(name) + passed_on:
                    visit(module)
                order.append(name)

        for name in names:
            visit(name)
        return order

    def further_files(self, names: Iterable[str]) -> list[str]:
        """What these modules load beside the entries, so that a page can ask for it at once."""
        return [name for name in self.with_imports(names) if name not in self.entry_of]

    def served(self, name: str) -> str:
        if name in ENTRIES:
            parts = [part for part, entry in self.entry_of.items() if entry == name]
            body = "".join(block(part, self.relinked(part, name)) for part in parts)
            return EAGER + self.imports(self.with_imports([name]), name) + body
        if name in self.entry_of:
            # Its own address still gives the one copy of it, to an import() or a re-export.
            names = exports(self.sources[name])
            return f"{self.imports([name], name)}export const {names} = {variable(name)};\n"
        return self.imports(self.imported_by(name), name) + self.relinked(name, name)

    def imports(self, modules: list[str], file: str) -> str:
        """Brings `file` the objects of those modules that are in an entry other than itself."""
        lines = []
        for entry in ENTRIES:
            objects = [variable(each) for each in modules if self.entry_of.get(each) == entry]
            if objects and entry != file:
                lines.append(f'import {{ {", ".join(objects)} }} from "{address(entry, file)}";\n')
        return "".join(lines)

    def relinked(self, name: str, file: str) -> str:
        """A module's text as it must read in `file`."""

        def from_object(found: re.Match[str]) -> str:
            names, module = found[1] or "{}", resolve(found[2], name)
            pattern = names.removeprefix("* as ").replace(" as ", ": ")
            return f"const {pattern} = {variable(module)};" if module in self.entry_of else found[0]

        moved = ON_DEMAND.sub(lambda to: address(resolve(to[0], name), file), self.sources[name])
        return IMPORT.sub(from_object, moved)


def block(name: str, source: str) -> str:
    own = variable(name)
    return f"export let {own};\n{{\n{EXPORT.sub('', source)}{own} = {exports(source)};\n}}\n"


def exports(source: str) -> str:
    return f"{{ {', '.join(EXPORT.findall(source))} }}"


def variable(name: str) -> str:
    """js/diagram/edges.js is $diagram$edges."""
    return re.sub(r"\W", "$", name.removeprefix("js").removesuffix(".js"))


def resolve(relative: str, importer: str) -> str:
    return posixpath.normpath(f"{posixpath.dirname(importer)}/{relative}")


def address(name: str, importer: str) -> str:
    return "./" + posixpath.relpath(f"/{name}", posixpath.dirname(f"/{importer}"))

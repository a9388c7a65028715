"""A Python file as a list of top-level statements, so that some can be left out or copied."""

import ast
import symtable
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property


class Script:
    def __init__(self, source: str) -> None:
        self.lines, self.statements = source.split("\n"), ast.parse(source).body
        self.functions = {
            node.name: node for node in self.statements if isinstance(node, ast.FunctionDef)
        }

    @cached_property
    def _scopes(self) -> dict[ast.stmt, symtable.SymbolTable]:
        return {node: symtable.symtable(ast.unparse(node), "", "exec") for node in self.statements}

    def binds(self, node: ast.stmt) -> set[str]:
        symbols = self._scopes[node].get_symbols()
        return {name.get_name() for name in symbols if name.is_assigned() or name.is_imported()}

    def reads(self, node: ast.stmt) -> set[str]:
        """Return the global names that a statement uses. A local variable is not one."""
        return set(_global_reads(self._scopes[node]))

    def needed_by(self, names: Iterable[str], *, known: Collection[str] = ()) -> list[ast.stmt]:
        """Return the statements that define `names` and what they use, except `known` names."""
        wanted, found = set(names), set()
        while new := [
            node
            for node in self.statements
            if node not in found and self.binds(node) & wanted.difference(known)
        ]:
            found.update(new)
            wanted.update(*map(self.reads, new))
        return [node for node in self.statements if node in found]

    def text(self, node: ast.stmt) -> str:
        return "\n".join(self.lines[first_line(node) - 1 : node.end_lineno])

    def split(self, function: str) -> tuple[str, str]:
        """Return a function up to the end of its docstring, and the rest of it."""
        node = self.functions[function]
        end = node.body[0].end_lineno if ast.get_docstring(node) else node.body[0].lineno - 1
        head, body = self.lines[first_line(node) - 1 : end], self.lines[end : node.end_lineno]
        return "\n".join(head), "\n".join(body)

    def without(self, nodes: Iterable[ast.stmt]) -> str:
        """Return the source with these statements cut out, and the blank lines above each."""
        lines = list(self.lines)
        for node in sorted(nodes, key=first_line, reverse=True):
            start = first_line(node) - 1
            while start and not lines[start - 1].strip():
                start -= 1
            del lines[start : node.end_lineno]
        return "\n".join(lines)


def first_line(node: ast.stmt) -> int:
    return min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))


def _global_reads(scope: symtable.SymbolTable) -> Iterator[str]:
    for symbol in scope.get_symbols():
        if symbol.is_global() and symbol.is_referenced():
            yield symbol.get_name()
    for inner in scope.get_children():
        yield from _global_reads(inner)

"""Which objects a top-level statement may change in place, as far as reading it can tell.

Missing a change gives a task a wrong constant. Imagining one makes it run an experiment.
"""

import ast
from collections.abc import Collection, Iterator

from holdout.submission.statements import IMPORTS, Statement, top_level

ANY_NAME = "*"

# fmt: off
_SHOWS = {"print", "display", "help", "len", "plt", "sns", "grader"}
_METHODS_THAT_LOOK = {
    "head", "tail", "describe", "plot", "hist", "show", "to_csv",
    "debug", "info", "warning", "error", "exception", "critical",
}
_METHODS_THAT_ADD = {"append", "extend", "insert", "update"}
_METHODS_THAT_TAKE = {"pop", "popitem", "popleft", "setdefault"}  # their result is usually kept
_CHANGES_AN_ARGUMENT = {
    "shuffle", "fill_diagonal", "copyto", "put", "putmask", "place", "put_along_axis", "at",
    "nan_to_num", "heapify", "heappush", "heappop", "insort", "setattr", "next",
    "add", "subtract", "multiply", "divide",
}
_CHANGES_A_LIBRARY = {
    "setrecursionlimit", "set_config", "register_series_accessor", "register_dataframe_accessor",
}
# fmt: on


class Effects:
    def __init__(
        self,
        statements: list[Statement],
        functions: dict[str, Statement],
        tasks: set[str],
        from_libraries: Collection[str],
    ) -> None:
        self.statements = statements
        self.functions, self.tasks, self.from_libraries = functions, tasks, from_libraries
        self.defined = {name for it in statements if it.is_definition for name in it.binds}
        self._methods = {
            inner.name
            for it in statements
            if isinstance(it.node, ast.ClassDef)
            for inner in it.node.body
            if isinstance(inner, ast.FunctionDef)
        }
        literals = {it for it in statements if _is_literal(it)}
        self._unchangeable = {name for it in literals for name in it.binds}
        self._unchangeable -= {name for it in statements if it not in literals for name in it.binds}
        self._wholes: dict[str, str] = {}  # by name: the object that it is a part of, just now

    def in_order(self) -> Iterator[tuple[Statement, set[str]]]:
        """Yield each statement with the names that it changes. `ANY_NAME` stands for a library."""
        begun = False
        for statement in self.statements:
            node = statement.node
            if node is None or statement.spare or isinstance(node, IMPORTS):
                yield statement, set()
                continue
            nodes = list(top_level(node))
            for name in statement.binds:
                self._wholes.pop(name, None)
            self._wholes.update(filter(None, map(_alias, nodes)))
            changed = self._changed_by(nodes, set())
            # A setting inside a block, or an option set after the answers, is an experiment's.
            in_block = hasattr(node, "body") and not statement.is_definition
            if in_block or (begun and "set_config" in statement.first_line):
                changed.discard(ANY_NAME)
            begun |= bool(statement.binds & self.tasks)
            yield statement, changed

    def _changed_by(self, nodes: list[ast.AST], entered: set[str]) -> set[str]:
        changed: set[str] = set()
        for node in nodes:
            match node:
                case ast.Attribute(ast.Attribute(attr="Series" | "DataFrame"), ctx=ast.Store()):
                    changed.add(ANY_NAME)
                case ast.Attribute(ctx=use) | ast.Subscript(ctx=use) if type(use) is not ast.Load:
                    changed |= {root_name(node)} | self._objects(node)  # a library's option too
                case ast.Attribute(attr=method) if method in _METHODS_THAT_TAKE:
                    changed |= self._objects(node)
                case ast.Expr(ast.Call(ast.Attribute(owner, method))) | ast.ListComp(
                    ast.Call(ast.Attribute(owner, method))
                ) if method in _METHODS_THAT_ADD:
                    changed |= self._objects(owner)
                case ast.keyword(arg="out", value=target):
                    changed.add(root_name(target))
                case ast.Global(names=names):
                    changed.update(names)
                case ast.Expr(value=ast.Call(func=callee, args=args)):
                    changed |= self._changed_by_call(callee, args, entered)
                case ast.FunctionDef(decorator_list=marks) | ast.ClassDef(decorator_list=marks):
                    for mark in marks:
                        changed |= self._changed_by_decorator(mark, entered)
        return changed

    def _objects(self, node: ast.AST) -> set[str]:
        """Return the student's object that a chain starts from, and any that it is a part of."""
        name = root_name(node)
        return {name, self._wholes.get(name, name)}.difference(self.from_libraries)

    def _changed_by_decorator(self, mark: ast.expr, entered: set[str]) -> set[str]:
        """One may put its function in a table. What its wrapper does later is no change now."""
        callee = mark.func if isinstance(mark, ast.Call) else mark
        name = getattr(callee, "id", "")
        if name not in self.functions or name in entered:
            method = getattr(callee, "attr", name)
            if method in _CHANGES_A_LIBRARY:
                return {ANY_NAME}
            return {root_name(callee)} if method in {"register", *self._methods} else set()
        nodes = _body(self.functions[name].node)
        if callee is not mark:  # it is called first, and returns the real decorator
            nodes += [it for inner in nodes for it in _body(inner)]
        return self._changed_by(nodes, entered | {name}) & self.functions[name].reads

    def _changed_by_call(
        self, callee: ast.expr, args: list[ast.expr], entered: set[str]
    ) -> set[str]:
        """A call whose result is thrown away is there for its effect, or else for show."""
        root = root_name(callee)
        name = getattr(callee, "attr", root)
        if name in _CHANGES_A_LIBRARY:
            return {ANY_NAME}
        if root in _SHOWS | self.tasks | entered or (name != root and name in _METHODS_THAT_LOOK):
            return set()
        given = {it.id for it in args if isinstance(it, ast.Name)} - self._unchangeable
        if name == "register":
            return {root}.difference(self.from_libraries)
        if function := self.functions.get(root):
            inside = self._changed_by(function.nodes, entered | {root})
            takes = {it.arg for it in function.nodes if isinstance(it, ast.arg)}
            return (inside & function.reads | (given if inside & takes else set())) - self.defined
        own = root not in self.from_libraries and (name == root or root in self.defined)
        writes = own or name in self._methods or name in _CHANGES_AN_ARGUMENT
        return ({root} | (given if writes else set())) - self.defined


def root_name(node: ast.AST) -> str:
    """Return the `a` of `a.b[c].d`, or nothing if the chain starts with something else."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _body(node: ast.AST | None) -> list[ast.AST]:
    """Return what a call of this function runs, leaving out the functions inside it."""
    lines = node.body if isinstance(node, ast.FunctionDef) else []
    return [it for line in lines for it in top_level(line)]


def _is_literal(statement: Statement) -> bool:
    node = statement.node
    return isinstance(node, ast.Assign | ast.AnnAssign) and isinstance(node.value, ast.Constant)


def _alias(node: ast.AST) -> tuple[str, str] | None:
    """Recognise `row = TABLE[0]` and `for row in TABLE.values()`."""
    match node:
        case (
            ast.For(ast.Name(id=part), ast.Call(ast.Attribute(whole, "values")))
            | ast.For(ast.Name(id=part), whole)
            | ast.Assign([ast.Name(id=part)], whole)
        ) if root_name(whole):
            return part, root_name(whole)
    return None

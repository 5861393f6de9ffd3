import ast
from pathlib import Path

import ludolab


def public(names):
    return {name for name in names if not name.startswith("_")}


def test_the_installed_stub_declares_what_the_module_has():
    folder = Path(ludolab.__file__).parent
    assert (folder / "py.typed").exists()
    declared = set()
    for node in ast.parse((folder / "_core.pyi").read_text()).body:
        if isinstance(node, ast.AnnAssign):
            declared.add(node.target.id)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            declared.add(node.name)
        if isinstance(node, ast.ClassDef):
            members = [item.name for item in node.body if isinstance(item, ast.FunctionDef)]
            assert public(members) == public(vars(getattr(ludolab._core, node.name)))
    assert declared == public(vars(ludolab._core))

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from itertools import takewhile
from operator import eq
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "subjx"
# A part may import from itself and from the layers after its own.
LAYERS = [
    {"__init__", "__main__"},
    {"cli"},
    {"evaluation"},
    {"report"},
    {"findings"},
    {"job", "estimator"},
    {"tagger"},
    {"formats"},
    {"chinese", "english"},
    {"parallel", "personal", "texts", "learning"},
    {"files"},
    {"errors", "lazy", "results"},
]
DEPTH = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}


def test_imports_point_one_way():
    wrong = []
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("subjx."):
                other = node.module.split(".")[1]
                if other != part and DEPTH[other] <= DEPTH[part]:
                    wrong.append(f"{path.relative_to(PACKAGE)} imports {node.module}")
    assert wrong == []


def imports_of(path):
    """The modules of subjx that one imports, at the top or in a function."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "subjx":
            for alias in node.names:
                parts = node.module.split(".")[1:]
                inside = PACKAGE.joinpath(*parts, alias.name)
                is_module = inside.is_dir() or inside.with_suffix(".py").is_file()
                yield (*parts, alias.name if is_module else "__init__")


def test_no_modules_or_folders_import_each_other():
    """Among the modules and folders in any one folder, imports never lead back."""
    needs = defaultdict(set)
    for path in PACKAGE.rglob("*.py"):
        own = path.relative_to(PACKAGE).with_suffix("").parts
        for other in imports_of(path):
            depth = sum(takewhile(bool, map(eq, own, other))) + 1
            # The root's __init__ exports lazily, so reading the version from it loads nothing.
            if depth <= len(own) and other != ("__init__",):
                needs["/".join(own[:depth])].add("/".join(other[:depth]))
    assert "formats/terminal" in needs["formats/writers"]
    TopologicalSorter(needs).prepare()  # Raises an error that lists the cycle.

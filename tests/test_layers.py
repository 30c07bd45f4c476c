import ast
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "subjx"
# A part may import from itself and from the layers after its own.
LAYERS = [
    {"__init__", "__main__"},
    {"cli"},
    {"report", "evaluation"},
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

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
APPS = ("palestra", "combat", "warriors", "campaigns")
DJANGOS_OWN = {"models", "migrations", "templatetags"}


def paths_in(page):
    return set(re.findall(rf"`((?:{'|'.join(APPS)}|tests|templates|static)/[\w./-]*)`", page.read_text()))


def test_the_map_lists_every_feature():
    folders = {path.parent for app in APPS for path in (ROOT / app).glob("*/__init__.py")}
    features = {f"{one.relative_to(ROOT).as_posix()}/" for one in folders if one.name not in DJANGOS_OWN}
    assert features - paths_in(ROOT / "docs/architecture.md") == set()


def test_every_path_in_the_docs_exists():
    named = {path for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")] for path in paths_in(page)}
    invented_for_the_recipe = {path for path in named if "wagers" in path}
    assert {path for path in named - invented_for_the_recipe if not (ROOT / path).exists()} == set()

"""What a web process loads before its first request."""

from pathlib import Path

from django.template import engines
from django.template.loaders.filesystem import Loader

from palestra.hosting.warm_up import warm_up


def test_it_compiles_the_fight_page_and_needs_no_database(monkeypatch):
    read, get_contents = set(), Loader.get_contents

    def noting(self, origin):
        read.add(Path(origin.name).name)
        return get_contents(self, origin)

    monkeypatch.setattr(Loader, "get_contents", noting)
    for loader in engines["django"].engine.template_loaders:
        loader.reset()
    compiled = engines["jinja2"].env.cache
    compiled.clear()
    warm_up()
    read |= {Path(template.name).name for template in compiled.values()}
    assert {"base.html", "masthead.jinja", "fight.html", "post.jinja"} <= read

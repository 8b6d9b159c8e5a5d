"""How pages read fights. `fights.visible_fight` and `thread` decide what a viewer may see."""

"""The lists of routes that the retired `routes` packages held, picked by name from today's."""

from collections.abc import Iterable, Iterator

from django.urls import URLPattern, URLResolver, get_resolver, path


def _flat(patterns: Iterable[URLPattern | URLResolver], prefix: str = "") -> Iterator[tuple[str, URLPattern]]:
    for one in patterns:
        if isinstance(one, URLResolver):
            yield from _flat(one.url_patterns, f"{prefix}{one.pattern}")
        else:
            yield f"{prefix}{one.pattern}", one


def _named(names: str) -> list[URLPattern]:
    today = _flat(get_resolver("palestra.urls").url_patterns)
    return [
        path(route, one.callback, one.default_args, one.name or "")
        for route, one in today
        if one.name in names.split()
    ]


def _under(prefix: str, patterns: Iterable[URLPattern | URLResolver]) -> list[URLPattern]:
    inside = [(route, one) for route, one in _flat(patterns) if route.startswith(prefix)]
    return [
        path(route.removeprefix(prefix), one.callback, one.default_args, one.name or "")
        for route, one in inside
    ]


combat_clocks = _named("deadlines fight_clock absence come_back")
combat_fights = _named(
    "fight_phrase fight_preferences fight_style fight_draw fight accept_fight approve_fight "
    "call_off_fight decide intervene resume_fight act_for amend_ruling review_post story aside "
    "edit_post fights challenge preview"
)
combat_melees = _named("new_melee arrange_fight begin_fight give_up_place answer_for_house")
combat_orders = _named("fight_orders fight_odds")
combat_records = _named("export_fight replay fight_for_forum")
combat_simulations = _named("simulator simulation")
combat_standings = _named("standings close_season season chronicle fallen epitaph annul_fight")
combat_tournaments = _named(
    "tournament enter_tournament withdraw_from_tournament start_tournament concede_match award_match "
    "cancel_tournament tournaments new_tournament"
)
palestra_managing = _named("house_rules leave change_role remove_member archive_campaign found")
palestra_playing = _named("home desk practice campaign")
palestra_reading = _named("rules rulebook")
palestra_records = _named("sheet_for_forum campaign_zip own_data delete_account")
warriors_keeping = _named(
    "house_warriors type_in_house_warrior keep_warrior amend_warrior portrait change_portrait"
)
warriors_moving = _named(
    "armoury new_weapon edit_weapon retire_weapon new_armour edit_armour retire_armour import_weapons "
    "export_weapons import_warriors export_warriors claims claim_link hand_over claim"
)
warriors_sheets = _named(
    "roster new_warrior type_in_warrior grant_rest warrior outfit try_on reroll retire_warrior "
    "review_warrior training_points try_points downtime propose_style answer_study styles new_style "
    "edit_style withdraw_style review_style"
)

combat_fights_in_fight = _under("fights/<int:fight_id>/", combat_fights)
combat_fights_for_fighter = _under("fighters/<int:fighter>/", combat_fights_in_fight)
combat_tournaments_in_tournament = _under("tournaments/<int:tournament_id>/", combat_tournaments)
palestra_managing_in_campaign = _under("campaigns/<int:campaign_id>/", palestra_managing)
campaigns_urls_in_campaign = _under(
    "campaigns/<int:campaign_id>/", get_resolver("campaigns.urls").url_patterns
)

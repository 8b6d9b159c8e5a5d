"""Every address of the site, and how it answers each role.

An answer is seven letters, one for each of `ROLES`:

    R  reads it: 200, 202, 204              L  is sent to sign in
    W  writes: the database changes         x  is forbidden: 403
    >  is sent on, and nothing changes      -  finds nothing there: 404
    ?  is told why not, on a page           .  cannot use that method: 405
    T  has no token: 401 (the API's calls, which are in api_table.py)

Those are the answers in a public campaign. In a private one its members get the same, and the first three
roles find nothing there, unless they were turned away before the campaign was looked up (`L` and `.`).
"""

from dataclasses import dataclass

ROLES = ("anonymous", "outsider", "foreign_referee", "spectator", "player", "owner", "referee")
STRANGERS = ROLES[:3]

NO = "......."
# The wrong method, at an address that asks for a sign-in first.
NO_ONCE_IN = "L......"
ANYONE = "RRRRRRR"
USERS = "LRRRRRR"
PLAYERS = "LxxxRRR"
OWNER = "LxxxxRx"
REFEREE = "LxxxxxR"
BY_USERS = "LWWWWWW"
BY_PLAYERS = "LxxxWWW"
BY_OWNER = "LxxxxWx"
BY_REFEREE = "LxxxxxW"
BY_EITHER = "LxxxxWW"
# The forms of a fight's or a tournament's page answer a lapsed session with a page that keeps what was typed.
BY_FIGHTER = "xxxxxWx"
BY_JUDGE = "xxxxxxW"


@dataclass(frozen=True)
class Address:
    """`of` names the world's things whose ids go in the path.

    Every role posts the same thing: the form as page `on` (by default, this address) draws it for the last
    role that may send it, picked out by a `button` or field of its own. It is sent with
    what `filling.py` types into it and then `data`.
    """

    name: str
    of: str
    get: str
    post: str
    on: str = ""
    button: str = ""
    data: dict | None = None
    # The answers in a private campaign, if the rule above does not give them.
    private: tuple[str, str] | None = None

    def answers(self, public):
        if public or not self.of or self.by_token:
            return self.get, self.post
        return self.private or tuple(
            "".join("-" if n < len(STRANGERS) and was not in "LT." else was for n, was in enumerate(letters))
            for letters in (self.get, self.post)
        )

    @property
    def by_token(self):
        return "token" in self.of or "'" in self.of

    def __str__(self):
        return " ".join(filter(None, (self.name, self.of, self.button)))


A = Address
# As `on`: there is no form to draw, and `data` is all that is sent.
BARE = "-"
# As `button`: the form that confirms an import, which comes with its preview.
PREVIEWED = "shown"

ACCOUNTS = [
    A("account_login", "", "R>>>>>>", "W>>>>>>"),
    A("account_signup", "", "R>>>>>>", "W>>>>>>"),
    A("account_logout", "", ">RRRRRR", ">WWWWWW"),
    A("account_inactive", "", ANYONE, NO),
    A("account_reauthenticate", "", USERS, BY_USERS),
    A("account_request_reauthentication_code", "", "L>>>>>>", "L>>>>>>"),
    A("account_confirm_reauthentication_code", "", "L>>>>>>", "L>>>>>>"),
    A("account_email", "", USERS, BY_USERS, button="action_add"),
    A("account_email_verification_sent", "", ANYONE, NO),
    A("account_confirm_email", "'expired'", ANYONE, "-------"),
    A("account_change_password", "", USERS, BY_USERS),
    A("account_set_password", "", "L>>>>>>", "L>>>>>>"),
    A("account_reset_password", "", ANYONE, ">>>>>>>", on=BARE, data={"email": "nobody@example.org"}),
    A("account_reset_password_done", "", ANYONE, NO),
    A("account_reset_password_from_key", "'1' 'expired'", ANYONE, ANYONE),
    A("account_reset_password_from_key_done", "", ANYONE, NO),
    A("account_confirm_login_code", "", "L>>>>>>", "L>>>>>>"),
    A("preferences", "", USERS, BY_USERS, data={"language": "es"}),
    A("set_language", "", NO, ">WWWWWW", on=BARE, data={"language": "es"}),
    A("api_tokens", "", USERS, BY_USERS, data={"name": "A new bot"}),
    A("revoke_api_token", "", NO_ONCE_IN, "L>>>>>W", on="api_tokens"),
    A("own_data", "", USERS, NO),
    # The only referee of a campaign has to appoint another first.
    A("delete_account", "", USERS, "LW?WWW?"),
    A("absence", "", USERS, BY_USERS),
    A("come_back", "", NO, "x>>>>>>"),
    A("inbox", "", USERS, NO_ONCE_IN),
    A("read_notices", "", NO_ONCE_IN, "L>W>WWW", on=BARE),
    A("set_mail", "", NO_ONCE_IN, BY_USERS, on="preferences", data={"mail": "off"}),
    A("reset_feed", "", NO_ONCE_IN, BY_USERS, on="preferences"),
    # Only a script can fill in its form.
    A("devices", "", USERS, "L??????", on=BARE),
    A("device", "device", "L----R-", "L----W-", data={"name": "Tablet"}),
    A("try_device", "device", NO_ONCE_IN, "L----W-", on="devices"),
    A("remove_device", "device", NO_ONCE_IN, "L----W-", on="devices"),
    A("discord_mention", "", USERS, BY_USERS, data={"discord_id": "80351110224678912"}),
    A("manifest", "", ANYONE, NO),
    A("service_worker", "", ANYONE, NO),
    A("offline", "", ANYONE, NO),
    A("feed", "subscription.feed_token", ANYONE, NO),
    A("unsubscribe", "subscription.unsubscribe_token", ANYONE, "WWWWWWW"),
]

SITE = [
    A("home", "", ANYONE, NO),
    A("rules", "", ANYONE, NO),
    A("api_root", "", ">>>>>>>", NO),
    A("api_docs", "", ANYONE, NO),
    A("api:openapi-json", "", ANYONE, NO),
    A("search", "", ANYONE, NO),
    A("desk", "", USERS, NO_ONCE_IN),
    A("practice", "", USERS, BY_USERS),
    A("arena", "", ANYONE, BY_USERS),
    A("arena_board", "", ANYONE, NO),
    A("arena_duels", "", ANYONE, "L??????", on=BARE),
    A("arena_apply", "", "L>>>>>>", "L>>>>>>", on=BARE),
    A("found", "", USERS, BY_USERS),
    A("preview", "", NO, "xRRRRRR", on=BARE, data={"text": "Words"}),
]

CAMPAIGNS = [
    A("campaign", "campaign", ANYONE, NO),
    A("rulebook", "campaign", ANYONE, NO),
    A("members", "campaign", ANYONE, NO),
    A("directory", "", ANYONE, NO),
    A("recruiting", "campaign", REFEREE, BY_REFEREE, data={"pitch": "Sand and blood"}),
    A("hide_checklist", "campaign", NO_ONCE_IN, BY_REFEREE, on=BARE, data={}),
    A("lore", "campaign", ANYONE, NO),
    A("new_lore_page", "campaign", REFEREE, BY_REFEREE),
    A("who_edits_lore", "campaign", NO_ONCE_IN, BY_REFEREE, on=BARE, data={"allowed": "yes"}),
    A("lore_page", "lore", ANYONE, NO),
    A("edit_lore_page", "lore", REFEREE, BY_REFEREE, data={"text": "Fog."}),
    A("reveal_lore_page", "lore", NO_ONCE_IN, BY_REFEREE, on="lore_page lore"),
    A("delete_lore_page", "lore", REFEREE, BY_REFEREE),
    A("lore_history", "lore", ANYONE, NO),
    A("lore_revision", "lore lore_draft", ANYONE, NO),
    A("restore_lore_page", "lore lore_draft", NO_ONCE_IN, BY_REFEREE, on="lore_revision lore lore_draft"),
    A("picture", "picture.key", ANYONE, NO),
    A("small_picture", "picture.key", ANYONE, NO),
    A("pictures", "campaign", "LxxRRRR", NO_ONCE_IN),
    A("new_picture", "campaign", "LxxRRRR", "LxxWWWW"),
    A("delete_picture", "campaign picture", "L----RR", "L----WW"),
    A("campaign_picture", "campaign", REFEREE, BY_REFEREE),
    A("scene_picture", "scene", REFEREE, BY_REFEREE),
    A("place_picture", "campaign place", REFEREE, BY_REFEREE),
    A("fight_live", "live", ANYONE, NO),
    A("scene_live", "scene", ANYONE, NO),
    A("counts_live", "", "xRRRRRR", NO),
    A("counts", "", "xRRRRRR", NO),
    A("scenes", "campaign", ANYONE, NO),
    A("new_scene", "campaign", REFEREE, BY_REFEREE, data={"title": "The road"}),
    A("who_opens_scenes", "campaign", NO_ONCE_IN, BY_REFEREE, on=BARE, data={"allowed": "yes"}),
    A("scene", "scene", ANYONE, BY_PLAYERS, on=BARE, data={"text": "More wine!"}),
    A("scene_fight", "scene", REFEREE, BY_REFEREE),
    A("edit_scene", "scene", REFEREE, BY_REFEREE, data={"title": "The old inn"}),
    A("scene_waits", "scene", REFEREE, BY_REFEREE),
    A("close_scene", "scene", NO_ONCE_IN, BY_REFEREE, on=BARE, data={"closed": "yes"}),
    A("pin_scene", "scene", NO_ONCE_IN, BY_REFEREE, on=BARE, data={"pinned": "yes"}),
    A("follow_scene", "scene", NO_ONCE_IN, "LxxWWWW", on=BARE, data={"follows": "no"}),
    A("edit_scene_post", "scene scene_post", OWNER, BY_OWNER, data={"text": "Beer!"}),
    A("remove_scene_post", "scene scene_post", "LxxxxRR", BY_EITHER),
    A("ask_check", "scene", REFEREE, BY_REFEREE),
    A("scene_injury", "scene", REFEREE, BY_REFEREE),
    A("scene_cure", "scene", REFEREE, BY_REFEREE),
    A("scene_rest", "scene", REFEREE, BY_REFEREE),
    A("answer_check", "scene attempt", NO_ONCE_IN, BY_OWNER, on=BARE),
    A("settle_check", "scene check", NO_ONCE_IN, BY_REFEREE, on=BARE, data={"way": "openly"}),
    A("confidants", "campaign", "LxxRRRR", NO),
    A("scene_confidants", "scene", "LxxRRRR", NO),
    A("pad", "campaign", "LxxRRRR", "LxxWWWW", data={"text": "Buy rope"}),
    A("scene_notes", "scene", REFEREE, BY_REFEREE, data={"text": "The cook did it"}),
    A("warrior_notes", "campaign red", REFEREE, BY_REFEREE, data={"text": "A lost heir"}),
    A("talk", "campaign", ANYONE, "LxxWWWW", private=("---RRRR", "L--WWWW")),
    A("campaign_zip", "campaign", "LxxRRRR", NO),
    A("move_campaign", "campaign", REFEREE, BY_REFEREE),
    A("import_campaign", "", USERS, BY_USERS),
    A("awaited_players", "campaign", REFEREE, NO_ONCE_IN),
    A("renew_place_link", "campaign placeholder", NO_ONCE_IN, BY_REFEREE, on="awaited_players campaign"),
    A("claim_place", "placeholder.token", ANYONE, BY_USERS),
    A("job", "job", "L----R-", NO),
    A("job_file", "job", "L----R-", NO),
    A("invite", "campaign", NO_ONCE_IN, BY_REFEREE, on="members campaign"),
    A("revoke_invitation", "campaign invitation", NO_ONCE_IN, BY_REFEREE, on="members campaign"),
    A("invitation", "invitation.token", "RRRR>>>", "LWWW>>>"),
    A("ask_to_join", "campaign", "LRR>>>>", "LWW>>>>", on=BARE, data={"role": "player"}),
    A("withdraw_join_request", "campaign", NO_ONCE_IN, "L>>>>>>"),
    A("accept_join_request", "campaign join_request", NO_ONCE_IN, BY_REFEREE, on="desk"),
    A("decline_join_request", "campaign join_request", NO_ONCE_IN, BY_REFEREE, on="desk"),
    A("change_role", "campaign member", REFEREE, BY_REFEREE, data={"role": "spectator"}),
    A("remove_member", "campaign member", REFEREE, BY_REFEREE),
    A("leave", "campaign", "L>>RRRR", "L>>WWW?"),
    A("campaign_settings", "campaign", REFEREE, BY_REFEREE, data={"name": "Renamed"}),
    A("house_rules", "campaign", REFEREE, BY_REFEREE, data={"automatic_rulings": []}),
    A("deadlines", "campaign", REFEREE, BY_REFEREE),
    A("archive_campaign", "campaign", REFEREE, BY_REFEREE),
    A("restore_campaign", "campaign", NO_ONCE_IN, "Lxxxxx>"),
    A("webhooks", "campaign", REFEREE, BY_REFEREE),
    A("try_webhook", "campaign webhook", NO_ONCE_IN, BY_REFEREE, on="webhooks campaign"),
    A("remove_webhook", "campaign webhook", NO_ONCE_IN, BY_REFEREE, on="webhooks campaign"),
]

WARRIORS = [
    A("roster", "campaign", ANYONE, NO),
    A("warrior", "red", ANYONE, NO),
    A("sheet_for_forum", "red", ANYONE, NO),
    A("try_on", "red", ANYONE, NO),
    A("face", "'wolf' '7'", ANYONE, NO),
    A("portrait", "red", ANYONE, NO),
    A("character", "red", OWNER, BY_OWNER),
    A("character", "beast", REFEREE, BY_REFEREE),
    A("change_portrait", "red", "LxxxxRR", BY_EITHER),
    A("change_portrait", "red", "LxxxxRR", BY_EITHER, button="remove"),
    A("epitaph", "dead", "LxxxxRR", BY_EITHER, data={"text": "Vale"}),
    A("new_warrior", "campaign", PLAYERS, BY_PLAYERS),
    A("type_in_warrior", "campaign", PLAYERS, BY_PLAYERS),
    A("outfit", "draft", OWNER, BY_OWNER),
    A("reroll", "draft", NO_ONCE_IN, BY_OWNER, on="outfit draft"),
    A("retire_warrior", "red", NO_ONCE_IN, BY_OWNER, on="warrior red"),
    A("review_warrior", "submitted", "Lxxxxx>", BY_REFEREE, on="desk"),
    A("review_warrior", "submitted", "Lxxxxx>", BY_REFEREE, on="desk", button="send_back"),
    A("grant_rest", "campaign", REFEREE, BY_REFEREE),
    A("amend_warrior", "red", REFEREE, BY_REFEREE, button="drawn"),
    A("amend_warrior", "red", REFEREE, BY_REFEREE, button="heal"),
    A("house_warriors", "campaign", ANYONE, BY_JUDGE),
    A("house_warriors", "campaign", ANYONE, BY_JUDGE, button="original"),
    A("type_in_house_warrior", "campaign", REFEREE, BY_REFEREE),
    A("keep_warrior", "beast", REFEREE, BY_REFEREE, data={"description": "Grey"}),
    A("keep_warrior", "red", "Lxxxxxx", "Lxxxxxx"),
    A("hand_over", "red", REFEREE, BY_REFEREE),
    A("hand_over", "red", REFEREE, BY_REFEREE, button="retire"),
    A("claims", "campaign", REFEREE, NO_ONCE_IN),
    A("claim_link", "unclaimed", NO_ONCE_IN, BY_REFEREE, on="claims campaign", button="revoke"),
    A("claim", "claim.token", ANYONE, BY_USERS),
    A("import_warriors", "campaign", REFEREE, REFEREE),
    A("import_warriors", "campaign", REFEREE, BY_REFEREE, button=PREVIEWED),
    A("export_warriors", "campaign", ANYONE, NO),
]

ARMOURY = [
    A("armoury", "campaign", ANYONE, NO),
    A("stunts", "campaign", ANYONE, NO),
    A("adopt_stunts", "campaign", NO_ONCE_IN, BY_REFEREE, on="stunts campaign"),
    A("new_stunt", "campaign", REFEREE, BY_REFEREE),
    A("edit_stunt", "campaign stunt", REFEREE, BY_REFEREE),
    A("retire_stunt", "campaign stunt", NO_ONCE_IN, BY_REFEREE, on="edit_stunt campaign stunt"),
    A("new_place", "campaign", REFEREE, BY_REFEREE),
    A("edit_place", "campaign place", REFEREE, BY_REFEREE),
    A("retire_place", "campaign place", NO_ONCE_IN, BY_REFEREE, on="edit_place campaign place"),
    A("new_weapon", "campaign", REFEREE, BY_REFEREE),
    A("edit_weapon", "campaign weapon", REFEREE, BY_REFEREE),
    A("retire_weapon", "campaign weapon", NO_ONCE_IN, BY_REFEREE, on="edit_weapon campaign weapon"),
    A("new_armour", "campaign", REFEREE, BY_REFEREE),
    A("edit_armour", "campaign armour", REFEREE, BY_REFEREE),
    A("retire_armour", "campaign armour", NO_ONCE_IN, BY_REFEREE, on="edit_armour campaign armour"),
    A("import_weapons", "campaign", REFEREE, REFEREE),
    A("import_weapons", "campaign", REFEREE, BY_REFEREE, button=PREVIEWED),
    A("export_weapons", "campaign", ANYONE, NO),
]

MARTIAL_ARTS = [
    A("styles", "campaign", ANYONE, NO),
    A("new_style", "campaign", REFEREE, BY_REFEREE),
    A("edit_style", "campaign style", REFEREE, BY_REFEREE),
    A("withdraw_style", "campaign style", NO_ONCE_IN, BY_REFEREE, on=BARE),
    A("review_style", "campaign proposal", "Lxxxxx>", BY_REFEREE, on="desk"),
    A("propose_style", "red", OWNER, BY_OWNER),
    A("training_points", "red", OWNER, BY_OWNER),
    A("try_points", "red", OWNER, NO_ONCE_IN),
    A("downtime", "red", OWNER, BY_OWNER),
    A("answer_study", "study", NO_ONCE_IN, BY_OWNER, on="home"),
]

CHALLENGES = [
    A("fights", "campaign", ANYONE, NO),
    # Everyone sends the owner's warrior.
    A("challenge", "campaign", PLAYERS, BY_OWNER),
    A("new_melee", "campaign", "LxxxRR>", BY_OWNER),
    A("arrange_fight", "campaign", REFEREE, BY_REFEREE),
    A("accept_fight", "challenged", NO, "xxxx?W?", on="fight challenged"),
    A("turn_away", "taken_up", NO, BY_FIGHTER, on="fight taken_up"),
    A("call_off_fight", "challenged", NO, "xxxxxWW", on="fight challenged"),
    A("approve_fight", "agreed", NO, BY_JUDGE, on="desk"),
    A("answer_for_house", "to_house", NO, BY_JUDGE, on="desk"),
    A("begin_fight", "melee", NO, "xxxxxWW", on="fight melee"),
    A("give_up_place", "melee", NO, BY_FIGHTER, on="fight melee"),
    A("fight_phrase", "melee 0", NO, BY_FIGHTER, on="fight melee"),
    A("simulator", "campaign", PLAYERS, BY_PLAYERS),
    A("simulation", "simulation", "L----R-", NO_ONCE_IN),
]

FIGHTS = [
    A("fight", "live", ANYONE, NO),
    A("export_fight", "live", ANYONE, NO),
    A("read_fight", "live", ANYONE, NO),
    A("fight_picture", "live", ANYONE, NO),
    A("replay", "live", ANYONE, NO),
    A("fight_for_forum", "live", ANYONE, NO),
    A("decide", "live", NO, "xxxxxW?", on="fight live"),
    A("decide", "over", NO, "xxxxx?W", on="fight over"),
    A("decide", "live", NO, BY_REFEREE, on="act_for live", button="stands_in"),
    A("decide", "live", NO, BY_REFEREE, on="amend_ruling live ruling", button="amends"),
    A("decide_at_desk", "over", NO, BY_JUDGE, on="desk"),
    A("story", "live", NO, "xxxxxWW", on="fight live"),
    A("aside", "live", NO, "xxxWWWW", on="fight live"),
    A("edit_post", "live turn", OWNER, BY_OWNER, data={"text": "Second thoughts"}),
    A("fight_preferences", "live 0", NO, BY_FIGHTER, on="fight live"),
    A("fight_style", "live 0", NO, "xxxxx?x", on=BARE),
    A("fight_draw", "live 0", NO, BY_FIGHTER, on="fight live"),
    A("fight_orders", "live 0", OWNER, BY_OWNER),
    A("fight_orders", "live 1", "Lxxxxxx", "Lxxxxxx"),
    A("fight_sensibly", "live 0", NO_ONCE_IN, BY_OWNER, on="fight_orders live 0"),
    A("fight_odds", "live", "xxxxxRR", NO),
    A("fight_options", "live", "xxxxxRR", NO),
    A("fight_clock", "live", ANYONE, BY_JUDGE, data={"turn_hours": 5}),
    A("intervene", "live", REFEREE, BY_REFEREE, button="seen"),
    A("intervene", "live", REFEREE, BY_REFEREE, button="narrate"),
    A("intervene", "live", REFEREE, BY_REFEREE, button="pause"),
    A("intervene", "live", REFEREE, BY_REFEREE, button="end"),
    A("reinforce", "live", REFEREE, BY_REFEREE, button="text"),
    A("summons", "live called", OWNER, BY_OWNER),
    A("summons", "live called", OWNER, BY_OWNER, button="decline"),
    A("withdraw_summons", "live called", NO_ONCE_IN, BY_REFEREE, on="reinforce live"),
    A("resume_fight", "paused", NO, BY_JUDGE, on="fight paused"),
    A("act_for", "live", REFEREE, "Lxxxxx?"),
    A("amend_ruling", "live ruling", REFEREE, "Lxxxxx?"),
    A("review_post", "live turn", "LxxxxRR", BY_REFEREE, button="undo"),
    A("review_post", "live turn", "LxxxxRR", BY_OWNER, button="dispute"),
    A("review_post", "disputed disputed_post", "LxxxxRR", BY_REFEREE, button="dismiss"),
    A("annul_fight", "closed", REFEREE, BY_REFEREE),
]

LEAGUE = [
    A("standings", "campaign", ANYONE, NO),
    A("season", "campaign 1", ANYONE, NO),
    A("season_prizes", "campaign", REFEREE, BY_REFEREE),
    A("tournament_prizes", "announced", REFEREE, BY_REFEREE),
    A("award_prize", "red", REFEREE, BY_REFEREE),
    A("withdraw_prize", "campaign prize", NO_ONCE_IN, BY_REFEREE, on=BARE),
    A("close_season", "campaign", REFEREE, BY_REFEREE),
    A("chronicle", "campaign", ANYONE, NO),
    A("fallen", "campaign", ANYONE, NO),
    A("tournaments", "campaign", ANYONE, NO),
    A("new_tournament", "campaign", REFEREE, BY_REFEREE),
    A("tournament", "running", ANYONE, NO),
    A("enter_tournament", "announced", NO, "xxxxWxx", on="tournament announced"),
    A("withdraw_from_tournament", "running", NO, "xxxxxWW", on="tournament running"),
    A("start_tournament", "announced", NO, BY_JUDGE, on="tournament announced"),
    A("concede_match", "running", NO, BY_FIGHTER, on="tournament running"),
    A("award_match", "running", NO, BY_JUDGE, on="tournament running"),
    A("cancel_tournament", "running", NO, BY_JUDGE, on="tournament running"),
]

# None of the seven is an operator. tests/palestra/operator/ visits these as one.
NOT_THERE = "L------"
OPERATOR = [
    A(name, of, NOT_THERE, NOT_THERE)
    for of, names in {
        "": "operator operator_test_mail operator_log operator_users operator_campaigns operator_reports "
        "operator_backups operator_take_backup",
        "owner": "operator_user operator_ban operator_unban operator_reset_link",
        "campaign": "operator_campaign",
        "report": "operator_decide",
        "'by-hand-20270101-000000-000000'": "operator_backup",
    }.items()
    for name in names.split()
]
RUDE = {"reason": "Rude"}
REPORTS = [
    A("about_operators", "", USERS, NO_ONCE_IN),
    A("report", "in_scene scene_post.pk", ANYONE, "WWWWW?W", on=BARE, data=RUDE),
    A("report", "in_fight question.pk", "-----RR", "-----?W", on=BARE, data=RUDE),
    A("report", "report.kind picture.key", ANYONE, "WWWWW?W", on=BARE, data=RUDE),
    A("decide_report", "campaign report", NO_ONCE_IN, BY_REFEREE, on="desk", button="dismiss"),
    A("reported_picture", "report 0", "L-----R", NO_ONCE_IN),
]

TABLE = [
    *ACCOUNTS,
    *OPERATOR,
    *REPORTS,
    *SITE,
    *CAMPAIGNS,
    *WARRIORS,
    *ARMOURY,
    *MARTIAL_ARTS,
    *CHALLENGES,
    *FIGHTS,
    *LEAGUE,
]

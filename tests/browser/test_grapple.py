from playwright.sync_api import expect

from tests.browser.players import begin_fight, catch_up, decide, expect_in_sight, load_dice, open_as
from tests.factories import CampaignFactory, WarriorFactory

HEAD = 20


def test_a_grab_becomes_a_choke_and_ends_in_an_escape(visitor, monkeypatch):
    faces = load_dice(monkeypatch)
    campaign = CampaignFactory(house_rules={"martial_arts": True, "training_points": 0})
    shen, bao = (WarriorFactory(campaign=campaign, name=name) for name in ("Shen", "Bao"))
    shen.characteristics["dex"] = 18
    shen.save()
    fight = begin_fight(shen, bao)
    holder, held = (open_as(visitor(), warrior.owner, fight) for warrior in (shen, bao))
    victim = held.locator(".fighter", has=held.get_by_role("link", name="Bao"))
    expect(holder.locator("#decision [value^=hurt]")).to_have_count(0)

    faces.update(attack=20, reaction=90, location=HEAD, resistance=20, breath=20)
    decide(holder, "grapple")
    catch_up(held)
    expect(victim.locator(".fighter-badges")).to_contain_text("held by Shen (head)")

    faces.update(attack=90)
    decide(held, "break_free")
    faces.update(attack=20)
    catch_up(holder)
    decide(holder, "hurt")
    catch_up(held)
    expect(victim.locator(".fighter-badges")).to_contain_text("choked by Shen (head)")

    decide(held, "break_free", "I tuck my chin and heave.")
    escape = held.locator("#thread .post", has_text="I tuck my chin")
    expect(escape).to_contain_text("Bao tears free of Shen")
    expect_in_sight(escape)
    expect(victim).not_to_contain_text("by Shen")

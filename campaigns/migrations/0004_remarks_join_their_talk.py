from django.db import migrations


def gather_remarks(apps, schema_editor):
    """Each campaign's remarks become its talk, and keep their ids. Its members have read them all."""
    model = {name: apps.get_model("campaigns", name) for name in ("Campaign", "Scene", "ScenePost", "SceneReader")}
    for campaign in model["Campaign"].objects.filter(scene_posts__isnull=False).distinct():
        talk = model["Scene"].objects.create(campaign=campaign, is_talk=True)
        remarks = model["ScenePost"].objects.filter(campaign=campaign)
        remarks.update(scene=talk)
        last = remarks.latest("pk").pk
        model["SceneReader"].objects.bulk_create(
            model["SceneReader"](scene=talk, user_id=member.user_id, read_to=last) for member in campaign.members.all()
        )


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_scenes")]

    operations = [migrations.RunPython(gather_remarks, migrations.RunPython.noop)]

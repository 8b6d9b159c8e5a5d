"""The models of campaigns and their scenes."""

from campaigns.models.campaigns import (
    MAX_ALLOWANCE,
    MAX_CAMPAIGN_NAME,
    Campaign,
    Invitation,
    JoinRequest,
    Member,
    Role,
    default_automatic_rulings,
    default_house_rules,
    new_token,
)
from campaigns.models.scenes import Participant, Remark, Scene, ScenePost, SceneReader
from campaigns.models.threads import ThreadPost

__all__ = [
    "MAX_ALLOWANCE",
    "MAX_CAMPAIGN_NAME",
    "Campaign",
    "Invitation",
    "JoinRequest",
    "Member",
    "Participant",
    "Remark",
    "Role",
    "Scene",
    "ScenePost",
    "SceneReader",
    "ThreadPost",
    "default_automatic_rulings",
    "default_house_rules",
    "new_token",
]

"""How platforms mark a post that is not for everyone."""

PRIVATE, LABELLED = "private", "labelled as adult or not for the public web"
PRIVATE_AUDIENCE = (
    r"(?i)^\s*(?:private(?:[_ ]\w+)?|direct|protected|limited|mutual|followers?(?:[-_ ]?only)?|friends|"
    r"only_?me|group|personal_chat|bot_chat|saved_messages|replies|verification_codes|Peer(?:User|Chat)|"
    r"Direct\w*Chat|GuildPrivateThread)\s*$"
)
"""A post's visibility, or the type of its chat in Telegram or Discord."""
HIDING_LABELS = (
    "!no-unauthenticated",
    "!hide",
    "!takedown",
    "porn",
    "sexual",
    "nudity",
    "graphic-media",
    "gore",
)
"""Bluesky's. No option shows such a post."""

"""Decides which links are dead or no longer needed."""

from .. import limits
from .following import Following
from .hosting import Hosting
from .replica import Replica


def drop_silent_links(
    replica: Replica, hosting: Hosting | None, following: Following | None
) -> list[int]:
    """Hangs them up, and returns them. One idle link to each other player stays, for `Witness`."""
    newest = {peer.key: link for link, peer in replica.peers.items()}
    silent = []
    for link, peer in replica.peers.items():
        feed = hosting.feeds.get(link) if hosting else None
        since = (feed or peer).heard
        idle = following and following.link != link and following.key != peer.key
        if idle and newest[peer.key] == link and replica.me and replica.member(peer.key):
            if not peer.unanswered:
                continue
            since = peer.witnessed
        if replica.now > since + limits.LINK_SILENCE:
            silent.append(link)
    for link in silent:
        replica.hang_up(link)
    return silent

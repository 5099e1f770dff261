"""`stand` and `ready`. Only attacks count against a turn."""

from ...kit import NoTables, Ready, Scene, Stand, put_away, require_able, require_down, spend, take_up, within_reach


def stand(scene: Scene[NoTables], command: Stand) -> None:
    who = scene[command.who]
    require_able(scene, who)
    require_down(who, "prone")
    spend(scene, who, 0)
    scene.end(who, "prone")


def ready(scene: Scene[NoTables], command: Ready) -> None:
    who = scene[command.who]
    require_able(scene, who)
    owner, item = within_reach(scene, who, command.item)
    spend(scene, who, 0)
    if item.kind == "shield":
        put_away(scene, who, "shield")
    take_up(scene, who, owner, item)

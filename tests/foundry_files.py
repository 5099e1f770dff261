"""Small files of the shape of a Foundry creature's."""


def creature(*items, name="Bog Lurker", traits=(), **attributes):
    system = {
        "abilities": {"str": {"mod": 4}, "dex": {"mod": -1}, "cha": {"mod": None}},
        "attributes": {"ac": {"value": 19}, "hp": {"max": 45, "value": 45, "temp": None}} | attributes,
        "details": {"level": {"value": 3}},
        "perception": {"mod": 8},
        "saves": {"fortitude": {"value": 11}, "reflex": {"value": 6}, "will": {"value": 7}},
        "skills": {"athletics": {"base": 12}},
        "traits": {"value": list(traits)},
    }
    return {"type": "npc", "name": name, "system": system, "items": list(items)}


def item(kind, name, **system):
    return {"type": kind, "name": name, "_id": name.lower(), "system": system}


def melee(name, *damage, traits=(), effects=(), **more):
    rolls = {
        str(n): dict(zip(("damage", "damageType", "category"), part, strict=False)) for n, part in enumerate(damage)
    }
    words = {"traits": {"value": list(traits)}, "attackEffects": {"value": list(effects)}, "range": None}
    return item("melee", name, bonus={"value": 9}, damageRolls=rolls, **words | more)

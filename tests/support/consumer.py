"""A table rebuilt from an export alone, as another program would. It imports nothing of ours."""

import json


def in_force(lines):
    events, retracted = [], set()
    for event in map(json.loads, lines):
        if event["type"] == "revised":
            retracted = (retracted | set(event["retracts"])) - set(event["restores"])
        else:
            events.append(event)
    return [event for event in events if event["step"] not in retracted]


def table(lines):
    """Health and conditions by name, and the order of play."""
    health, effects, order = {}, {}, []
    for event in in_force(lines):
        match event:
            case {"type": "joined", "entrant": entrant}:
                health[entrant["name"]], effects[entrant["name"]] = entrant.get("hp"), {}
            case {"type": "left", "target": name}:
                del health[name], effects[name]
            case {"type": "damaged" | "healed" | "health_set", "target": name, "hp": hp}:
                health[name] = hp
            case {"type": "effect_applied", "effect": effect} if effect.get("listed", True):
                effects[effect["bearer"]][effect["id"]] = effect["kind"]
            case {"type": "effect_ended", "bearer": name, "id": number}:
                effects.get(name, {}).pop(number, None)
            case {"type": "order_set"}:
                order = event["order"]
    return health, {name: sorted(set(kinds.values())) for name, kinds in effects.items()}, order

"""A bot for `arena engine`. It plays side 0 against the apprentice: python3 docs/bot.py [ARENA]"""
import json, subprocess, sys

engine = subprocess.Popen([*(sys.argv[1:] or ["arena"]), "engine"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

def ask(do, **fields):
    print(json.dumps({"do": do, **fields}), file=engine.stdin, flush=True)
    reply = json.loads(engine.stdout.readline())
    return reply if reply["ok"] else sys.exit(reply["error"])

def merit(command, view):
    """Strike an enemy, else call a creature, else march on the enemy wizard, else end the turn."""
    pieces = {tuple(piece["at"]): piece for piece in view["pieces"]}
    enemies = [at for at, piece in pieces.items() if piece["side"] != 0]  # Their wizard is the first.
    start, end = (tuple(command.get(key, ())) for key in ("from", "to"))
    if command["do"] in ("attack", "fire", "fly") and end in enemies:
        return 100 + ask("odds", command=command)["chance"]
    if command.get("spell", "").startswith("call_") and not command.get("illusion"):
        return 50 + ask("odds", command=command)["chance"]
    if command["do"] == "move" and not pieces[start].get("spells"):
        distance = lambda at: max(abs(at[0] - enemies[0][0]), abs(at[1] - enemies[0][1]))
        return 1 / (distance(start) - distance(end)) if distance(end) < distance(start) else -1
    return 0 if command["do"] == "end_turn" else -1

while not (view := ask("view", side=0)["view"]).get("over"):
    if view["active"] == 0:
        ask(**max(ask("legal")["commands"], key=lambda command: merit(command, view)))
    else:
        ask("ai", level="apprentice")
print("Round", view["round"], "winners:", view.get("winners", []))

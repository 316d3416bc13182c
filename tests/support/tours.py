"""Tours of every page. Each yields a screen's name, and a selector for what is new on it (None for all)."""

from playwright.sync_api import expect

from . import asalto
from .serving import seated

MAGE, KNIGHT = "Doña Inés de Ulloa y Pantoja", "Hermenegildo Villaescusa"
FOE, PARTY = "Salteador del desfiladero", "Compañía del Alba"
CROWD = {
    "rules": "5e",
    "title": "La emboscada del desfiladero de los Ahorcados",
    "players": [PARTY],
    "map": {"size": [24, 16]},
    "combatants": [
        {"name": MAGE, "side": PARTY, "hp": 127, "level": 9, "spellcasting": "int", "slots": [4, 3, 3, 3, 1]}
        | {"spells": ["fire-bolt", "magic-missile", "hold-person", "fireball"], "at": [3, 3]}
        | {"weapons": ["shortbow", "dagger"]},
        {"name": KNIGHT, "side": PARTY, "hp": 55, "features": ["rage"], "weapons": ["greataxe"], "at": [5, 5]}
        | {"abilities": {"str": 18}},
        *(
            {"name": f"{FOE} {n + 1}", "side": "Bandoleros de la sierra", "hp": 30, "weapons": ["scimitar"]}
            | {"at": [6 + n % 7 * 2, 5 + n // 7 * 3]}
            for n in range(14)
        ),
    ],
}
# In Spanish, since the log shows a line as it was typed.
OPENING = (
    f"empezar dados 20 19 {'3 ' * 14}",
    f"forzar {KNIGHT}: atacar {FOE} 2 dados 18 4",
    f"aplicar {FOE} 2 derribado",
    f"aplicar {KNIGHT} envenenado",
    f"daño {KNIGHT} 31",
    f"daño {FOE} 3 3",
    "deshacer",
)


class Visitor:
    """One page, which goes from address to address of a host."""

    def __init__(self, page, club, folder, language):
        self.page, self.club, self.folder, self.language = page, club, folder, language

    def go(self, address, ready="body[data-step]"):
        self.page.goto(f"{address}{'&' if '?' in address else '?'}lang={self.language}")
        self.wait(ready)

    def wait(self, selector):
        self.page.wait_for_selector(selector, state="attached")

    def press(self, selector, ready):
        self.page.locator(selector).first.click()
        self.wait(ready)

    def choose(self, group, value):
        self.page.check(f"[name={group}][value={value}]")

    def unfold(self, holder):
        self.page.locator(f"{holder} details").evaluate_all(
            "(all) => all.forEach((each) => (each.open = true))"
        )

    def crowd(self, *lines):
        return self.club.new_fight("emboscada", CROWD, *OPENING, *lines)


def play(fight, *lines):
    for line in lines:
        assert (reply := fight.send(line))["status"] != "refused", reply


def lobby(visitor):
    visitor.go(visitor.club.master, "#fights .hint")
    yield "lobby, empty", None
    for number in range(8):
        visitor.club.new_fight(f"{CROWD['title']} {number}", {"rules": "cobardes"})
    visitor.go(visitor.club.master, "#fights a")
    yield "lobby, crowded", None


def refusals(visitor):
    fight = visitor.club.new_fight("cerrado", {"rules": "cobardes"})
    visitor.go(visitor.club.players, "body")
    yield "refusal, no key", None
    visitor.go(f"{fight.players}?key=caducada", "body")
    yield "refusal, wrong key", None
    visitor.go(f"{fight.players}nada/de/nada", "body")
    yield "refusal, no such page", None


def setting_up(visitor):
    page = visitor.page
    visitor.go(visitor.club.new_fight("nuevo", {"rules": "cobardes"}).master, "#newcomer [name=weapons]")
    yield "set-up, empty", None
    fight = visitor.club.new_fight("lleno", CROWD)
    visitor.go(fight.master, "#present select")
    visitor.unfold("#newcomer")
    yield "set-up, newcomer", "#setup"
    visitor.choose("source", "search")
    roster = {
        "name": "banda.csv",
        "mimeType": "text/csv",
        "buffer": f"nombre,pg\n{FOE},9\nJefe,20\n".encode(),
    }
    page.set_input_files("#roster-file", roster)
    expect(page.locator("#found li").first).to_contain_text(FOE)
    page.fill("#sheet-search", "dor")
    yield "set-up, search", "#setup"
    for source in ("paste", "party"):
        visitor.choose("source", source)
        yield f"set-up, {source}", "#setup"
    visitor.choose("pane", "map")
    visitor.choose("tool", "high")
    yield "set-up, map", "#setup"
    visitor.choose("pane", "sides")
    visitor.wait("#switches-players input")
    visitor.unfold("[data-pane=sides]")
    yield "set-up, sides", "#setup"
    seated(fight, "María de las Mercedes", MAGE, KNIGHT)
    visitor.press("#seats-open", "#seat-list img")
    yield "players' dialog", "#seats"


def desk(visitor):
    page, fight = visitor.page, visitor.crowd(f"opción dados_de_mesa {MAGE}")
    visitor.go(fight.master, ".reach")
    yield "desk", None
    visitor.unfold("#chosen")
    yield "desk, unfolded", "#chosen"
    visitor.go(fight.master, ".reach")
    visitor.press("#chosen .attacks button", ".builder .blank")
    yield "desk, aiming", "#chosen"
    visitor.press(".builder .blank button", "#answers input")
    yield "real dice", ".stage"
    play(fight, "=1", "siguiente", "mover 1,5")
    visitor.wait("#answers > button")
    yield "question", ".stage"
    visitor.press("#help", "#reply[open]")
    yield "help", "#reply"
    page.keyboard.press("Escape")
    visitor.press("#step-back", "body.past")
    yield "the past", "#past"


def correcting(visitor):
    page, fight = visitor.page, visitor.crowd("siguiente", "mover 1,5", "no")
    play(seated(fight, "María de las Mercedes", MAGE), "disputar 3 había mucho humo en el desfiladero")
    visitor.go(fight.master)
    visitor.press("#disputes", "#whatif p")
    yield "step, disputed", "#step"
    page.locator("#correction select").first.select_option(index=5)
    visitor.wait("#confirm:enabled")
    yield "step, compared", "#step"
    for place, way in enumerate(("forgotten", "strike", "retype"), 1):
        page.locator("[name=way]").nth(place).check()
        visitor.wait("#confirm:enabled" if way == "strike" else "#whatif > p")
        yield f"step, {way}", "#correction"
    page.keyboard.press("Escape")
    visitor.press("#log li:last-child .number", "#step[open] #whatif p")
    page.locator(
        "#correction .ways label", has_text="respuesta" if visitor.language == "es" else "answer"
    ).click()
    page.locator("#correction select:visible").select_option(index=0)
    visitor.wait("#confirm:enabled")
    yield "step, answer", "#correction"
    visitor.press("#confirm", "#step-body > .rows:only-child")
    yield "step, corrected", "#step"


def finished(visitor):
    sheets = [{key: value for key, value in each.items() if key != "at"} for each in CROWD["combatants"]]
    scenario = {"rules": "5e", "players": [PARTY], "combatants": sheets}
    fight = visitor.club.new_fight("sin mapa", scenario, *OPENING, "daño todos Bandoleros de la sierra 99")
    visitor.go(fight.master, "#chosen[aria-busy=false]")
    visitor.wait(".outcome")
    yield "finished, with no map", None
    visitor.go(seated(fight, "Tele").master.replace("?", "tv?"))
    yield "television, finished", None


def phone(visitor):
    fight = visitor.crowd(f"opción dados_de_mesa {KNIGHT}")
    visitor.go(seated(fight, "Ana", KNIGHT).master, "#chosen[aria-busy=false] h2 bdi")
    yield "seat, off turn", None
    play(fight, "siguiente")
    visitor.wait("[data-cue=up] #chosen[aria-busy=false] .attacks button:not(.unable)")
    yield "seat, on turn", "#own, #chosen, .desk"
    play(fight, f"atacar {FOE} 1")
    visitor.wait("#answers input")
    yield "seat, real dice", "#own"
    visitor.press('#log [data-step="3"] button', "#objection")
    yield "seat, disputing", "#step"


def watching(visitor):
    watcher = seated(visitor.crowd(), "Tele")
    visitor.go(watcher.master)
    visitor.unfold("main")
    yield "players' page", None
    for screen, name in (("tv", "television"), ("overlay", "overlay")):
        visitor.go(watcher.master.replace("?", f"{screen}?"))
        yield name, None
    replay = visitor.folder / "replay.html"
    asalto("replay", visitor.folder / "emboscada.asalto", "--html", replay, "--lang", visitor.language)
    visitor.go(replay.as_uri())
    visitor.page.press("#scrubber", "End")
    visitor.wait("#log .revises")
    yield "replay", None


TOURS = (lobby, refusals, setting_up, desk, correcting, finished, phone, watching)

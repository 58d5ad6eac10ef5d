"""Starting from a copy of Python's memory, and every way in which that copy can let the player down."""

from playwright.sync_api import expect

from tests.browser.player import WATCH_WORKERS

SNAPSHOT = """async (damage) => {
    const name = "ac-zero:/ac-zero/:snapshot";
    const held = async () => (await caches.has(name) ? (await caches.open(name)).keys() : []);
    for (let tries = 0; !(await held()).length && !(await caches.has("aside")); tries++) {
        if (tries > 300) throw new Error("No snapshot was made");
        await new Promise((resolve) => setTimeout(resolve, 200));
    }
    // The first is put aside, so that each kind of damage need not wait for another to be made.
    const [cache, aside] = [await caches.open(name), await caches.open("aside")];
    if (!(await aside.keys()).length) await aside.put((await held())[0], await cache.match((await held())[0]));
    const [key] = await aside.keys(), stored = await aside.match(key), headers = new Headers(stored.headers);
    const bytes = new Uint8Array(await stored.arrayBuffer());
    if (damage === "a flipped bit") bytes[bytes.length >> 1] ^= 1;
    if (damage === "unrestorable") {
        bytes[0] ^= 1;
        const hashed = (hash, word) => Math.imul(hash ^ word, 0x01000193);
        headers.set("Digest", new Int32Array(bytes.buffer).reduce(hashed, 0x811c9dc5));
    }
    if (damage === "a crash") localStorage["ac-zero:/ac-zero/:restoring"] = "1";
    for (const each of await held()) await cache.delete(each);
    const address = damage === "another build" ? key.url.replace("build=", "build=0") : key;
    await cache.put(address, new Response(bytes, { headers }));
}"""


def reopens(player, level):
    """How each worker that it took began."""
    player.open(f"rules/to-hit/?level={level}").sees(thac0=21 - level)
    return player.page.evaluate("starts")


def test_a_snapshot_is_used_if_it_is_sound_and_is_otherwise_made_again(new_player, host):
    player = new_player(offline=True).has_saved("name=Brann&level=9&weapon1=club")
    player.page.add_init_script(WATCH_WORKERS)
    assert reopens(player, 2) == ["plain"]
    player.reads("Ready for offline.")
    host.stop()
    player.page.evaluate(SNAPSHOT, "")
    for damage, starts in (
        ("a flipped bit", ["restored", "plain"]),
        ("unrestorable", ["restored", "plain"]),
        ("another build", ["plain"]),
        ("a crash", ["plain"]),
    ):
        # A running worker would clear the damaged snapshot away, to make its own.
        player.page.goto(f"{player.root}assets/python.json")
        player.page.evaluate(SNAPSHOT, damage)
        assert reopens(player, 3) == starts, damage
    # The bad one is cleared away, and another is made.
    player.page.evaluate('caches.delete("aside")')
    player.page.wait_for_timeout(1500)
    player.page.evaluate(SNAPSHOT, "")
    assert reopens(player, 4) == ["restored"]
    player.picks("you", "Brann")
    player.sees(thac0=12)

    rolled = []
    for _ in range(2):
        player.open("fight/?add=30 Trolls: AC 4; HD 6; Dmg 1-6", None).presses("Add")
        expect(player.page.locator("[data-creature]")).to_have_count(30)
        rolled.append(player.page.locator("[data-creature]").evaluate_all("all => all.map((each) => each.dataset.hp)"))
        player.presses("Undo")
        expect(player.page.locator("[data-creature]")).to_have_count(0)
    assert rolled[0] != rolled[1] and player.page.evaluate("starts") == ["restored"]


def test_with_no_room_for_a_snapshot_nothing_is_lost(new_player, host):
    player = new_player(offline=True)
    player.page.add_init_script(WATCH_WORKERS)
    reopens(player, 2)
    worker = next(worker for worker in player.page.workers if "python.js" in worker.url)
    worker.evaluate("""() => new Promise((refused) => {
        const { put } = Cache.prototype;
        Cache.prototype.put = function (key, response) {
            if (!String(key).includes("snapshot?")) return put.call(this, key, response);
            refused();
            return Promise.reject(new DOMException("", "QuotaExceededError"));
        };
    })""")
    player.reads("Ready for offline.")
    player.presses("Increase Level")
    player.sees(thac0=18)
    assert reopens(player, 4) == ["plain"]

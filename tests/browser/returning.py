"""A phone that has been here before. It holds Python unpacked and a snapshot of it, so no test waits for a start."""

import base64
import json
import lzma

from tools.browser import PHONE
from tools.host import Host

CACHE, UNPACKED = "ac-zero:/ac-zero/:snapshot", "ac-zero:/ac-zero/:unpacked"
TAKE = """async (name) => {
    const held = async () => (await caches.has(name) ? (await caches.open(name)).keys() : []);
    while (!(await held()).length) await new Promise((resolve) => setTimeout(resolve, 100));
    const [{ url }] = await held(), stored = await caches.match(url), reader = new FileReader();
    reader.readAsDataURL(await stored.blob());
    await new Promise((resolve) => { reader.onload = resolve });
    return [url.replace(location.origin, ""), Object.fromEntries(stored.headers), reader.result.split(",")[1]];
}"""
GIVE = """(kept) => Promise.all(kept.map(async ([name, address, headers], number) => {
    const { body } = await fetch(`${number}.xz`);
    await (await caches.open(name)).put(address, new Response(body, { headers }));
}))"""


class Snapshot:
    """The one that the site itself makes on a first visit."""

    def __init__(self, browser, site, folder):
        with Host({"ac-zero": site}) as host, browser.new_context(**PHONE) as context:
            page = context.new_page()
            page.goto(host.url("ac-zero/rules/to-hit/"))
            address, headers, memory = page.evaluate(TAKE, CACHE)
        self.folder, self.kept, contents = folder, [(CACHE, address, headers)], [base64.b64decode(memory)]
        downloads = json.loads((site / "assets/python.json").read_bytes())["downloads"]
        for path in (downloads[part]["path"] for part in ("wasm", "stdlib", "code")):
            self.kept.append((UNPACKED, f"/ac-zero/{path}", {"Content-Type": "application/wasm"}))
            contents.append(lzma.decompress((site / path).read_bytes()))
        for number, content in enumerate(contents):
            # By this ending, the host does not spend time in packing it.
            (folder / f"{number}.xz").write_bytes(content)
        (folder / "index.html").write_text("<!doctype html>")

    def give_to(self, page, host):
        host.sites["snapshot"] = self.folder
        page.goto(host.url("snapshot/"))
        page.evaluate(GIVE, self.kept)

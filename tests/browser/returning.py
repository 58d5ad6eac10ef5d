"""A phone that has been here before. It holds a snapshot of Python, so that a test does not wait for a first start."""

import base64

from tools.browser import PHONE
from tools.host import Host

CACHE = "ac-zero:/ac-zero/:snapshot"
TAKE = """async (name) => {
    const held = async () => (await caches.has(name) ? (await caches.open(name)).keys() : []);
    while (!(await held()).length) await new Promise((resolve) => setTimeout(resolve, 100));
    const [{ url }] = await held(), stored = await caches.match(url), reader = new FileReader();
    reader.readAsDataURL(await stored.blob());
    await new Promise((resolve) => { reader.onload = resolve });
    return [url.replace(location.origin, ""), Object.fromEntries(stored.headers), reader.result.split(",")[1]];
}"""
GIVE = """async ([name, address, headers]) => {
    const { body } = await fetch("memory.xz");
    await (await caches.open(name)).put(address, new Response(body, { headers }));
}"""


class Snapshot:
    """The one that the site itself makes on a first visit."""

    def __init__(self, browser, site, folder):
        with Host({"ac-zero": site}) as host, browser.new_context(**PHONE) as context:
            page = context.new_page()
            page.goto(host.url("ac-zero/rules/to-hit/"))
            self.address, self.headers, memory = page.evaluate(TAKE, CACHE)
        self.folder = folder
        (folder / "memory.xz").write_bytes(base64.b64decode(memory))
        (folder / "index.html").write_text("<!doctype html>")

    def give_to(self, page, host):
        host.sites["snapshot"] = self.folder
        page.goto(host.url("snapshot/"))
        page.evaluate(GIVE, [CACHE, self.address, self.headers])

// In the page itself, to speak for the site's scripts if they cannot be loaded.
{
  const root = document.documentElement;
  // A reload alone would take a bad copy from the browser's cache again.
  const retry = async () => {
    const scripts = performance.getEntriesByType("resource").filter(({ name }) => name.includes("/assets/js-"));
    await Promise.allSettled(scripts.map(({ name }) => fetch(name, { cache: "reload" }).then((reply) => reply.blob())));
    location.reload();
  };
  const fail = () => {
    const own = document.querySelector("[data-script]");
    const card = document.querySelector("[data-answer]");
    if (!(own ?? card) || document.querySelector(".unloaded")) return;
    const notice = Object.assign(document.createElement("div"), { className: "notice unloaded", role: "alert" });
    notice.innerHTML =
      "<p>The calculator could not be loaded. The rules and tables on this page still work.</p><button>Retry</button>";
    notice.lastChild?.addEventListener("click", retry);
    card?.setAttribute("data-state", "failed");
    if (own) own.before(notice);
    else card?.append(notice);
  };
  addEventListener("unloaded", fail);
  addEventListener("DOMContentLoaded", () => root.classList.contains("running") || fail());
}

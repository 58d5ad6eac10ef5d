// The site's home is the nearest folder above this address that holds its marker.
for (let folder = new URL(".", location.href), last = ""; folder.href !== last; folder = new URL("..", folder)) {
  last = folder.href;
  if ((await fetch(`${last}ac-zero-site.json`, { method: "HEAD" })).ok) {
    document.links[0].href = last;
    break;
  }
}

export {};

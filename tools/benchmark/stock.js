// The yardstick: Pyodide as shipped, importing the standard modules that the calculators import.

addEventListener("message", async (/** @type {MessageEvent<string>} */ { data: imports }) => {
  const { loadPyodide } = await import(new URL("pyodide.mjs", location.href).href);
  (await loadPyodide()).runPython(imports);
  postMessage("ready");
});

/**
 * Starts a page's modules, which follow as text. A browser refuses to import files when a page is itself
 * opened from a file, so each module gets an address in memory.
 * @param {[name: string, code: string][]} modules Each comes after those that it imports.
 */
(modules) => {
  /** @type {Record<string, string>} */
  const addresses = {};
  let src = "";
  for (const [name, code] of modules) {
    const linked = code.replace(/from "[./a-z]*\/(\w+\.js)";/g, (_, imported) => `from "${addresses[imported]}";`);
    src = URL.createObjectURL(new Blob([linked], { type: "text/javascript" }));
    addresses[name] = src;
  }
  document.body.append(Object.assign(document.createElement("script"), { type: "module", src }));
};

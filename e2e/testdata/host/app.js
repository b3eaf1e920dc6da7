// A small app that takes what it needs as it loads, so that it works the same whatever the page's other scripts do.
(() => {
  const { fetch, setTimeout } = window;
  const { log, error } = console;
  const listen = EventTarget.prototype.addEventListener;
  const byId = Document.prototype.getElementById;
  const prevent = Event.prototype.preventDefault;
  const tools = document.modelContext;
  const say = (text) => (byId.call(document, "said").textContent = text);

  listen.call(window, "submit", (event) => {
    prevent.call(event);
    log("booking", { nights: [1, 2] });
    fetch("/api/book", { __proto__: null, method: "POST", body: '{"nights":[1,2]}' })
      .then((response) => response.json())
      .then(({ state }) => setTimeout(() => say(`Booking ${state}`), 10));
  });
  listen.call(window, "change", (event) => event.target.id === "room" && error("no such room"));
  listen.call(window, "dblclick", () => say("Twice"));
  tools.registerTool({ __proto__: null, name: "price", description: "The price", execute: ({ nights }) => `${nights[0] * 80} euros` });
})();

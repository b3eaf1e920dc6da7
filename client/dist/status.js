"use strict";
(() => {
  // src/status/status.ts
  var REFRESH_MS = 700;
  var filter = document.querySelector("#filter");
  var timer = 0;
  var latestRequest = 0;
  var keyOf = (node) => node instanceof HTMLElement ? node.tagName + node.className + node.dataset.key : "";
  function update(shown, wanted) {
    if (shown instanceof Text && shown.data !== wanted.nodeValue) shown.data = wanted.nodeValue ?? "";
    const unused = [...shown.childNodes];
    const matched = [...wanted.childNodes].map((child) => {
      const at = unused.findIndex((other) => keyOf(other) === keyOf(child));
      const [same] = at < 0 ? [] : unused.splice(at, 1);
      if (same && !same.isEqualNode(child)) update(same, child);
      return same ?? child;
    });
    for (const child of unused) child.remove();
    matched.forEach((child, at) => {
      if (shown.childNodes[at] !== child) shown.insertBefore(child, shown.childNodes[at] ?? null);
    });
  }
  function show(html) {
    const atTheirEnd = [...document.querySelectorAll(".console")].filter(
      (box) => box.scrollHeight - box.scrollTop - box.clientHeight < 8
    );
    const fresh = new DOMParser().parseFromString(html, "text/html");
    for (const part of fresh.querySelectorAll("[data-live]")) update(document.getElementById(part.id), part);
    for (const box of atTheirEnd) box.scrollTop = box.scrollHeight;
  }
  function showOffline(reason) {
    document.body.className = "offline";
    const summary = document.querySelector("#summary");
    if (summary.textContent !== reason) summary.textContent = reason;
  }
  async function refresh() {
    clearTimeout(timer);
    if (document.hidden) return;
    const request = ++latestRequest;
    const open = [...document.querySelectorAll("[data-page][open]")].map(
      (page) => `&open=${page.dataset.page}`
    );
    try {
      const response = await fetch(
        `?live&filter=${encodeURIComponent(filter.value)}${open.join("")}&${location.search.slice(1)}`
      );
      const text = await response.text();
      if (request !== latestRequest) return;
      document.body.className = "";
      if (response.ok) show(text);
      else showOffline(text);
    } catch {
      showOffline("The hub does not answer. Retrying\u2026");
    }
    if (request === latestRequest) timer = setTimeout(refresh, REFRESH_MS);
  }
  async function copy(button) {
    const text = button.nextElementSibling;
    getSelection()?.selectAllChildren(text);
    try {
      await navigator.clipboard.writeText(text.textContent);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected";
    }
    setTimeout(() => button.textContent = "Copy", 1500);
  }
  addEventListener("click", ({ target }) => target instanceof HTMLElement && "copy" in target.dataset && copy(target));
  addEventListener("toggle", refresh, true);
  addEventListener("visibilitychange", refresh, true);
  filter.addEventListener("input", refresh);
  refresh();
})();

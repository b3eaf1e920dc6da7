// A random page whose every text is a unique word, and a button that changes it in random ways.
window.buildPage = (seed, fillerCount) => {
  let state = seed;
  const random = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 8) % limit;
  };
  const pick = (list) => list[random(list.length)];
  let words = 0;
  const word = () => `w${words++}x`;
  const line = () => pick([() => `<p>${word()}</p>`, () => `<h3>${word()}</h3>`, () => `<div><button>${word()}</button></div>`])();
  const GROUPS = 24;
  // Each group can be hidden by one rule, through a switch that lies somewhere else.
  const rules = [
    (n) => `body:has(#s${n}.on) #g${n} { display: none }`,
    (n) => `#s${n}.on ~ main #g${n} { visibility: hidden }`,
    (n) => `#g${n} { display: none } #s${n}:not(.on) ~ main #g${n} { display: block }`,
    (n) => `#g${n} { display: var(--g${n}, block) } body:has(#s${n}.on) { --g${n}: none }`,
    (n) => `#g${n} { overflow: hidden } #s${n}.on ~ main #g${n} { max-height: 0 }`,
    (n) => `#s${n}:not(:empty) ~ main #g${n} { display: none }`,
    (n) => `#g${n} { body:has(#s${n}.on) & { display: none } }`,
    (n) => `@media screen { #s${n}[data-on] ~ main #g${n} { display: none } }`,
  ];
  const numbers = [...Array(GROUPS).keys()];
  const filler = `<div>${"<i></i>".repeat(fillerCount / GROUPS)}</div>`;
  document.body.innerHTML = `<style id=base>${numbers.map((n) => pick(rules)(n)).join("\n")}</style><button id=go>Go</button>
    ${numbers.map((n) => `<u id=s${n}></u>`).join("")}
    <main>${numbers.map((n) => `<div>${filler}<div id=g${n}>${line()}${line()}</div></div>`).join("")}</main>`;
  const { sheet } = document.getElementById("base");
  const effects = [
    (group) => group.children.length < 5 && group.insertAdjacentHTML("beforeend", line()),
    (group) => group.children.length > 1 && group.lastElementChild.remove(),
    (group) => group.toggleAttribute("hidden"),
    (group) => (group.style.display = group.style.display ? "" : "none"),
    (group) => (group.innerHTML += line()),
    (group) => sheet.insertRule(`#${group.id} > :nth-child(2) { display: none }`, sheet.cssRules.length),
    (group) => document.body.insertAdjacentHTML("beforeend", `<style>#${group.id} > :first-child { display: none }</style>`),
    ...Array(6).fill((group) => {
      const toggle = document.getElementById(group.id.replace("g", "s"));
      toggle.toggleAttribute("data-on");
      toggle.replaceChildren(...(toggle.classList.toggle("on") ? [document.createElement("b")] : []));
    }),
  ];
  document.getElementById("go").onclick = () => {
    // The report always has something to say, so no second look can make up for a first that missed.
    document.getElementById("go").textContent = `Go ${random(1e6)}`;
    for (let count = 1 + random(2); count > 0; count--) pick(effects)(document.getElementById(`g${random(GROUPS)}`));
  };
};

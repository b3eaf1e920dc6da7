// Edits a page's rules at random, and knows by brute force whether any box or computed style changed.
{
  const VALUES = {
    color: ["red", "#123456", "inherit"], "background-color": ["gold", "transparent"], padding: ["0", "7px", "1em 2em"],
    "margin-top": ["0", "13px", "auto"], "margin-inline-start": ["0", "9px"], width: ["auto", "100%", "240px"], "min-height": ["0", "70px"],
    "font-size": ["1rem", "19px"], "font-weight": ["400", "800"], "line-height": ["1.5", "2"], border: ["0", "2px solid teal"],
    "border-radius": ["0", "9px"], opacity: ["1", "0.6"], display: ["block", "flex"], "text-align": ["left", "center"],
    "box-shadow": ["none", "0 0 4px red"], transform: ["none", "translateX(5px)"], "letter-spacing": ["normal", "1px"],
    "text-transform": ["none", "uppercase"], position: ["static", "relative"], top: ["3px"], gap: ["11px"],
  };
  let state, sheet, rules, seen;
  const random = (below) => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) % below;
  const pick = (list) => list[random(list.length)];

  const everything = () => {
    for (const animation of document.getAnimations()) animation.finish();
    const names = [...getComputedStyle(document.body)].filter((name) => !name.startsWith("--"));
    const read = (style) => names.map((name) => style.getPropertyValue(name)).join();
    return [...document.querySelectorAll("html, body, body *")].filter((element) => element.checkVisibility()).map((element) => {
      const pseudos = ["::before", "::after", "::placeholder"].map((name) => getComputedStyle(element, name));
      const drawn = pseudos.filter((style, at) => (at < 2 ? style.content !== "none" : element.placeholder));
      return JSON.stringify(element.getBoundingClientRect()) + [getComputedStyle(element), ...drawn].map(read);
    }).join();
  };

  const selectorsOf = (rule) => rule.selectorText.split(/, (?![^(]*\))/);
  const matchesInView = (rule) => selectorsOf(rule).some((selector) => {
    const subject = selector.replace(/::(before|after|placeholder)$/, "") || "*";
    return [...document.querySelectorAll(subject)].some((element) => element.checkVisibility() && element.getBoundingClientRect().top < innerHeight);
  });

  window.prepareEdits = async (seed) => {
    state = seed;
    const link = document.querySelector("link[href='css/styles.css']");
    sheet = document.createElement("style");
    sheet.textContent = await (await fetch(link.href)).text();
    link.replaceWith(sheet);
    const flatten = (list) => [...list].flatMap((rule) => (rule.selectorText ? [rule] : flatten(rule.cssRules ?? [])));
    rules = flatten(sheet.sheet.cssRules).filter(matchesInView);
    // Pictures that are still being decoded would differ between two screenshots.
    const backgrounds = [...document.querySelectorAll("header")].flatMap((header) => /url\("(.*)"\)/.exec(getComputedStyle(header).backgroundImage)?.[1] ?? []);
    const images = [...document.images, ...backgrounds.map((src) => Object.assign(new Image(), { src }))];
    await Promise.allSettled(images.map((image) => image.decode()));
    seen = everything();
  };

  window.editAtRandom = async () => {
    const rule = pick(rules);
    const declared = [...rule.style];
    const colours = declared.filter((name) => /^--.*(color|bg)$/.test(name));
    const kind = random(4);
    let [name, value] = [pick(Object.keys(VALUES))];
    if (kind === 0 && declared.length) [name, value] = [pick(declared), ""];
    else if (kind === 1 && colours.length) [name, value] = [pick(colours), pick(VALUES.color.slice(0, 2))];
    else value = pick(VALUES[name]);
    rule.style.setProperty(name, value);
    // A hot update touches the style element.
    sheet.dataset.edits = Number(sheet.dataset.edits ?? 0) + 1;
    const last = seen;
    seen = everything();
    return JSON.stringify({ selectors: selectorsOf(rule), what: `${rule.selectorText} { ${name}: ${value} }`, isSameAsSeen: seen === last });
  };
}

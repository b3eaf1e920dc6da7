import assert from "node:assert/strict";
import { test } from "node:test";
import { refOf, stateOfRef } from "./refs";

/** Draws rows of cells, divided by "|", in the elements that are there already. */
async function draw(rows: string[]): Promise<Element[]> {
  const list = document.querySelector("ul") as Element;
  while (list.children.length > rows.length) list.lastElementChild?.remove();
  while (list.children.length < rows.length)
    list.insertAdjacentHTML("beforeend", "<li><p></p><button>Delete</button></li>");
  list.querySelectorAll("p").forEach((cells, at) => {
    cells.innerHTML = `<b>${rows[at]?.replaceAll("|", "</b><b>")}</b>`;
  });
  await Promise.resolve();
  return [...list.querySelectorAll("button")];
}

async function keepsRef(before: string[], after: string[], at = 0): Promise<boolean> {
  document.body.innerHTML = "<ul></ul>";
  const ref = refOf((await draw(before))[at] as Element);
  await draw(after);
  return stateOfRef(ref).kind === "current";
}

test("a row that merely changed keeps its refs", async () => {
  for (const [before, after] of [
    ["Ann|due", "Ann|paid"],
    ["Ann: 0 likes;Bo: 3 likes", "Ann: 1 likes;Bo: 4 likes"],
    ["Ann — due;Bo — due", "Ann — paid;Bo — due"],
    ["Ann|a@x.test;Bo|b@x.test", "Zoe|a@x.test;Bo|b@x.test"],
    ["Ann|default;Bo|", "Ann|;Bo|default"],
    ["ACME|101.2|+0.3;INIT|7.5|-0.1", "ACME|99.0|-1.9;INIT|7.7|+0.1"],
    ["Milk;Eggs", "<input value=Milk>;Eggs"],
    ["1|Ann;2|Bo", "1|Ann|new;2|Bo;3|Cy"],
  ] as const) {
    assert.ok(await keepsRef(before.split(";"), after.split(";")), after);
  }
});

test("a row that became another loses them", async () => {
  for (const [before, after] of [
    ["Invoice 1", "Invoice 12"],
    ["1|Ann;2|Bo", "1|Bo;2|Ann"],
    ["A|Ann;B|Bo", "A|Adam"],
    ["Ann: 3 likes;Bo: 2 likes", "Bo: 3 likes;Ann: 3 likes"],
    ["Ann Lee;Bo Lee;Cy Fox", "Ann Wu;Bo Lee;Cy Fox"],
    ["Item 3;Item 4;Item 5", "Item 23;Item 4;Item 5"],
    ["Ann|a@x.test;Ann|b@x.test", "Ann|b@x.test;Ann|a@x.test"],
    ["<input value=Ann>;<input value=Bo>", "<input value=Bo>"],
  ] as const) {
    assert.ok(!(await keepsRef(before.split(";"), after.split(";"))), after);
  }
});

test("after any re-sort or removal, a ref is kept only where its row is", async () => {
  let seed = 7;
  const random = (below: number) => {
    seed = (seed * 48271) % 0x7fffffff;
    return seed % below;
  };
  const pick = (from: string[], count: number) => {
    const left = [...from];
    return Array.from({ length: count }, () => left.splice(random(left.length), 1)[0] as string);
  };
  const names = "invoice 1;invoice 12;invoice 1.5;old invoice 1;Ann;Anna;Ann Lee;Lee Ann;請求書;請求書1;7;42".split(
    ";",
  );
  const withStates = (rows: string[]) => rows.map((name) => `${name}|${["due", "paid", "late"][random(3)]}`);
  for (let round = 0; round < 300; round++) {
    const before = pick(names, 2 + random(10));
    const after = pick(before, before.length - random(2));
    const at = random(after.length);
    const [drawnBefore, drawnAfter] = [withStates(before), withStates(after)];
    const isKept = await keepsRef(drawnBefore, drawnAfter, at);
    const story = `row ${at} of ${drawnBefore} in ${drawnAfter}`;
    if (isKept) assert.equal(after[at], before[at], story);
    else assert.notEqual(drawnAfter[at], drawnBefore[at], story);
  }
});

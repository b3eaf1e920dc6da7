import assert from "node:assert/strict";
import { test } from "node:test";
import { seededPicker } from "../../test/random";
import { preview } from "./preview";

const logged = (value: unknown) => preview(value, 3000, { logged: true }).text;

test("values that JSON lacks are named", () => {
  class Cart {
    items = new Set([1n]);
  }
  const loop: unknown[] = [];
  loop.push(loop);
  assert.equal(logged([undefined, -0, Number.NaN, Symbol("s"), /a/g]), "[undefined,-0,NaN,Symbol(s),/a/g]");
  assert.equal(logged(new Cart()), 'Cart {"items":Set(1) [1n]}');
  assert.equal(logged(new Map([["token", "x"]])), 'Map(1) {"token"=>"***"}');
  assert.equal(logged(loop), "[[Circular]]");
  assert.equal(logged(Object.assign(Array(9), { 4: 1 })), 'Array(9) {"4":1}');
});

test("a logged value runs none of its own code", () => {
  const run = () => assert.fail("the page's code ran");
  assert.equal(logged(Object.defineProperty({}, "a", { get: run, enumerable: true })), '{"a":[Getter]}');
  assert.equal(logged(Object.defineProperty([0], 0, { get: run })), "[[Getter]]");
  assert.equal(logged({ toJSON: run }), '{"toJSON":[Function run]}');
});

const pick = seededPicker(7);
function dataOf(depth: number): unknown {
  if (!depth) return pick<unknown>(null, true, 1.5, "", 'a "b"\n', "😀é");
  const inner = () => dataOf(pick(0, depth - 1, depth - 1));
  return pick<() => unknown>(
    () => [inner(), inner(), inner()],
    () => ({ id: inner(), "a b": inner() }),
  )();
}

test("random data is its JSON if that fits, and is never over the limit", () => {
  for (let round = 0; round < 300; round++) {
    const data = dataOf(4);
    const limit = pick(10, 100, 400);
    assert.equal(logged(data), JSON.stringify(data));
    assert.ok([...preview(data, limit).text].length <= limit);
  }
});

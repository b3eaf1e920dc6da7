import assert from "node:assert/strict";
import { test } from "node:test";
import { cut } from "./truncate";

test("a text is cut between characters, which are counted as the hub counts them", () => {
  assert.deepEqual(cut("abc", 3), { text: "abc" });
  assert.deepEqual(cut("😀😀😀", 3), { text: "😀😀😀" });
  assert.deepEqual(cut("a😀😀b", 2), { text: "a😀", size: 4 });
});

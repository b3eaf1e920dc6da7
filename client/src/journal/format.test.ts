import assert from "node:assert/strict";
import { test } from "node:test";
import { maskText } from "../secrets/mask";
import { format, table } from "./format";

test("specifiers take the values that follow", () => {
  assert.equal(format(["%s has %d%% of %o", "Ada", 12.7, { a: 1 }, "more"]), 'Ada has 12% of {"a":1} more');
  assert.equal(format(["%cred%c %f %s", "color: red", "", "1.5"]), "red 1.5 %s");
  assert.equal(format(["100%% %s"]), "100%% %s");
});

test("a secret is masked by its field, its parameter or the label before it", () => {
  assert.equal(maskText(format(["/in?token=%s", "x", { password: "x" }])), '/in?token=*** {"password":"***"}');
  assert.equal(format(["password:", "x", "auth", "done"]), "password: *** auth done");
  assert.equal(maskText(format([{ body: '{"token":"x"}' }])), String.raw`{"body":"{\"token\":\"***\"}"}`);
});

test("values past the end of a line are counted", () => {
  assert.match(format([...Array(20_000).keys()]), /^0 1 2 .* … \d+ more$/);
});

test("a table has a row a line", () => {
  assert.equal(table([[{ a: 1, password: "x" }, { a: 2 }]]), "(index) | a | password\n0 | 1 | ***\n1 | 2 | ");
  assert.equal(table([{ x: { a: 1, b: 2 } }, ["b"]]), "(index) | b\nx | 2");
  assert.equal(table([7]), "7");
});

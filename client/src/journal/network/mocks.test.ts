import assert from "node:assert/strict";
import { test } from "node:test";
import { ruleFor, setMockRules } from "./mocks";

test("the first rule that holds a part of the address, and has the method, applies", () => {
  const post = { url: "/cart", method: "POST", hits: 0 };
  const any = { url: "/api/", hits: 0 };
  setMockRules([post, any]);
  assert.equal(ruleFor("post", "http://a/api/cart?x"), post);
  assert.equal(ruleFor("GET", "http://a/api/cart"), any);
  assert.equal(ruleFor("GET", "http://a/cart"), undefined);
  assert.deepEqual([post.hits, any.hits], [1, 1]);
});

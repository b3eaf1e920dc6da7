import assert from "node:assert/strict";
import { test } from "node:test";
import { wholeWordSearch } from "./text-search";

test("whole words are found, and parts of words and numbers are not", () => {
  const cases: [wanted: string, text: string, found?: string][] = [
    ["Saved", "Unsaved changes"],
    ["Saved", "Unsaved, then SAVED.", "SAVED"],
    ["item 1", "item 12, item 1.5, item 1,000"],
    ["item 1", "Item\n1.", "Item\n1"],
    ["50", "$1.50"],
    ["can", "You can't"],
    ["not able", "notable"],
    ["caf", "café"],
    ["охран", "Сохранено"],
    ["保存", "已保存了", "保存"],
    ["請求書1", "請求書12"],
    ["OK", "これでOKです", "OK"],
    ['(a-b) "c"', 'x(a-b) "c"y', '(a-b) "c"'],
  ];
  for (const [wanted, text, found] of cases) {
    const place = wholeWordSearch(wanted)(text);
    assert.equal(place && text.slice(place.start, place.end), found, `${wanted} in ${text}`);
  }
});

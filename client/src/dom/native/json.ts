import { isObjectPrototypeExtended, literal } from "./literals";
import { method } from "./methods";
import { getPrototypeOf, type Members } from "./recognize";

type Replacer = (this: Members, key: string, value: unknown) => unknown;

const arrayPrototype = getPrototypeOf([]);
const objectPrototype = getPrototypeOf({});

/** Undoes a toJSON that the page has given to all arrays or all objects, as Prototype.js 1.6 does. */
function ignoringAddedToJson(replacer?: Replacer | null): Replacer {
  return function (key, converted) {
    const original = this[key];
    const toJson = original?.toJSON;
    const wasAdded = toJson && (toJson === arrayPrototype.toJSON || toJson === objectPrototype.toJSON);
    const value = wasAdded ? original : converted;
    return replacer ? replacer.call(this, key, value) : value;
  };
}

function asLiteral(_key: string, value: unknown): unknown {
  return value && getPrototypeOf(value) === objectPrototype ? literal(value) : value;
}

/** JSON, unaffected by what the page adds to prototypes. */
export function safeJson(json: JSON) {
  return {
    parse(text: string, reviver?: Replacer) {
      return method(json, "parse").parse(text, reviver ?? (isObjectPrototypeExtended() ? asLiteral : undefined));
    },
    stringify(value: unknown, replacer?: Replacer | null, indent?: string | number) {
      const safeReplacer = "toJSON" in arrayPrototype ? ignoringAddedToJson(replacer) : replacer;
      return method(json, "stringify").stringify(value, safeReplacer, indent);
    },
  };
}

import { stringify } from "../dom/builtins";
import { cut } from "../dom/truncate";
import type { Preview } from "../wire.gen";
import { passwords } from "./passwords";
import { builtInOf, GETTER, isCollection, isMethod, isNative, messageOf, peek, sourceOf } from "./peek";
import { isSecretName, MASK, maskUrl } from "./secrets";
import { frames } from "./stack";

export interface PreviewOptions {
  /** The page logged the value: run none of its getters or toJSON methods, and mask secrets. */
  logged?: boolean;
}

const MAX_DEPTH = 6;
/** Characters of HTML for an element on its own, and for one inside another value. */
const EXCERPT = 2000;
const NESTED_EXCERPT = 200;
/** Room for the closing brackets and notes that follow the point where the limit is met. */
const RESERVE = 250;

const { getPrototypeOf, keys } = Object;
const tagOf = Object.prototype.toString;

/**
 * Writes a value as text of at most limit characters. Data comes out as JSON. A cut string or element gives its size,
 * and a cut list the number of items left out; nothing past the limit is visited.
 */
export function preview(value: unknown, limit: number, { logged }: PreviewOptions = {}): Preview {
  const masked = (text: string) => (logged ? maskUrl(text) : text);
  if (typeof value === "string") {
    const start = cut(value, limit);
    return { ...start, text: masked(start.text) };
  }

  const read: (object: object, key: PropertyKey) => unknown = logged ? peek : Reflect.get;
  const ancestors: unknown[] = [];
  let out = "";
  let end = Math.max(limit - RESERVE, limit / 2);

  function writeText(text: string, encode: (text: string) => string = String): void {
    const room = Math.max(end - out.length, 24);
    // A text that does not fit leaves a quarter of the room for what follows it.
    for (let length = text.length > room ? room * 0.75 : room; ; length /= 2) {
      const { text: start, size } = cut(text, length | 0);
      const encoded = encode(masked(start));
      if (encoded.length <= room + 2) {
        out += size ? `${encoded}… (${size} characters)` : encoded;
        return;
      }
    }
  }

  function writeEach<T>(items: Iterable<T>, count: number, separator: string, writeItem: (item: T) => void): void {
    let written = 0;
    for (const item of items) {
      if (written) out += separator;
      if (out.length >= end || ancestors.length > MAX_DEPTH) {
        out += `… ${count - written} more`;
        return;
      }
      writeItem(item);
      written++;
    }
  }

  function writeField(name: unknown, get: () => unknown): void {
    try {
      const field = get();
      // Whether a secret is set is no secret, and is often what is being debugged.
      const secret = logged && field && field !== true && typeof name === "string" && isSecretName(name);
      write(secret ? MASK : field);
    } catch (error) {
      out += "[threw ";
      writeText(messageOf(error));
      out += "]";
    }
  }

  function writeFields(object: object, names: string[]): void {
    out += "{";
    writeEach(names, names.length, ",", (name) => {
      writeText(name, stringify);
      out += ":";
      writeField(name, () => read(object, name));
    });
    out += "}";
  }

  function writeNode(node: Node): void {
    const { localName, childNodes } = node as Element;
    if (localName) {
      const attributes = builtInOf(node as Element, "attributes");
      const isNamedSecret = (key: string) => isSecretName((node as Element).getAttribute(key) ?? "");
      const secret = logged && (passwords.has(node) || ["type", "name"].some(isNamedSecret));
      out += `<${localName}`;
      writeEach(attributes, attributes.length, "", ({ name, value }) => {
        out += ` ${name}=`;
        writeText(
          (secret && /^(value|content)$/.test(name)) || (logged && isSecretName(name)) ? MASK : value,
          stringify,
        );
      });
      out += ">";
    }
    if (node.nodeType === 3) writeText((node as Text).data, (text) => text.replace(/\s+/g, " ").replace(/</g, "&lt;"));
    writeEach(childNodes, childNodes.length, "", writeNode);
    if (localName && !/^(input|img|br|hr|meta|link)$/.test(localName)) out += `</${localName}>`;
  }

  function writeError(error: object): void {
    const [name, message, stack] = ["name", "message", "stack"].map((key) => {
      const part = read(error, key);
      return typeof part === "string" ? part : "";
    }) as [string, string, string];
    const head = [name || "Error", message].filter(Boolean).join(": ");
    writeText(head);
    const own = keys(error).filter((key) => !/^(name|message|stack|cause)$/.test(key));
    if (read(error, "errors") && !own.includes("errors")) own.push("errors");
    if (own.length) {
      out += " ";
      writeFields(error, own);
    }
    writeText(frames(stack.replace(head, "")));
    if ("cause" in error) {
      out += "\nCaused by: ";
      writeEach([0], 1, "", () => writeField(0, () => read(error, "cause")));
    }
  }

  function writeObject(object: object): void {
    // Asked first, as it is all that a window of another origin will answer.
    if (peek(object, "window") === object) {
      out += "[Window]";
      return;
    }
    const tag = peek(object, Symbol.toStringTag) ?? tagOf.call(object).slice(8, -1);
    const builtIn = typeof tag === "string" && tag !== "Object";
    const maker = peek(getPrototypeOf(object) ?? {}, "constructor");
    const name = maker && peek(Object(maker), "name");
    const label = (suffix = "") => {
      if (name && typeof name === "string" && name !== "Object" && (name !== "Array" || suffix))
        writeText(`${name}${suffix} `);
    };

    if (builtIn && /(Error|Exception)$/.test(tag)) {
      writeError(object);
    } else if (builtIn && peek(object, "nodeType")) {
      const outer = end;
      end = Math.min(end, out.length + (ancestors.length > 1 ? NESTED_EXCERPT : EXCERPT));
      if (!(object as Element).localName) label();
      writeNode(object as Node);
      end = outer;
    } else if (tag === "RegExp") {
      writeText(`/${peek(object, "source")}/${peek(object, "flags")}`);
    } else if (tag === "Array" || (builtIn && tag !== "String" && isCollection(object))) {
      const list = object as unknown[];
      const count = (peek(list, "length") ?? peek(list, "size") ?? [...list].length) as number;
      const keyed = tag !== "Array" && "get" in list;
      if (tag === "Array" && count && !(0 in list && count - 1 in list)) {
        label(`(${count})`);
        writeFields(list, keys(list));
        return;
      }
      label(tag === "Array" ? "" : `(${count})`);
      out += keyed ? "{" : "[";
      writeEach(tag === "Array" ? [].keys.call(list) : list, count, ",", (item) => {
        const [key, field] = keyed ? (item as unknown[]) : [0, item];
        if (keyed) {
          writeField(0, () => key);
          out += "=>";
        }
        writeField(key, () => (tag === "Array" ? read(list, item as number) : field));
      });
      out += keyed ? "}" : "]";
    } else {
      const method = peek(object, /^(String|Number|Boolean)$/.test(String(tag)) ? "valueOf" : "toJSON");
      const convert = typeof method === "function" && (!logged || isNative(method)) && method;
      const converted = convert ? (convert.call(object) ?? (tag === "Date" ? "Invalid Date" : null)) : object;
      label();
      if (Object(converted) !== converted || Array.isArray(converted)) {
        write(converted);
        return;
      }
      const names = keys(converted);
      if (builtIn && !convert) {
        // The browser's own objects keep their fields on the prototype, among methods and constants.
        for (const key in object) {
          if (/[a-z]/.test(key) && !Object.hasOwn(object, key) && !isMethod(object, key)) names.push(key);
        }
      }
      writeFields(converted, names);
    }
  }

  function write(item: unknown): void {
    if (item === GETTER) out += "[Getter]";
    else if (typeof item === "string") writeText(item, stringify);
    else if (typeof item === "bigint") writeText(`${item}n`);
    else if (typeof item === "function") {
      writeText(
        ancestors.length || logged ? `[Function ${String(peek(item, "name") || "anonymous")}]` : sourceOf.call(item),
      );
    } else if (typeof item === "symbol") writeText(String(item));
    else if (!item || typeof item !== "object") out += Object.is(item, -0) ? "-0" : item;
    else if (ancestors.includes(item)) out += "[Circular]";
    else {
      ancestors.push(item);
      try {
        writeObject(item);
      } finally {
        ancestors.pop();
      }
    }
  }

  writeField(0, () => value);
  return cut(out, limit);
}

import { maskUrl } from "../secrets/mask";
import type { Declaration } from "../wire.gen";
import { substitute } from "./syntax";

const MAX_VALUE = 300;
const scratch = (document.createElementNS("http://www.w3.org/1999/xhtml", "div") as HTMLElement).style;

/** A value as it may leave the page. */
export function reportedValue(value: string): string {
  const masked = value.includes("url(") ? maskUrl(value) : value;
  return masked.length > MAX_VALUE ? `${masked.slice(0, MAX_VALUE)}… (${value.length} characters)` : masked.trim();
}

function parsed(property: string, value: string): CSSStyleDeclaration {
  for (const name of [...scratch]) scratch.removeProperty(name);
  scratch.setProperty(property, value);
  return scratch;
}

const longhands = new Map<string, string[]>();

/** The longhands that a property sets: itself if it is one, none if the browser does not know it. */
export function longhandsOf(property: string): string[] {
  if (!longhands.has(property))
    longhands.set(property, property === "all" ? [property] : [...parsed(property, "inherit")]);
  return longhands.get(property) as string[];
}

/** The declarations of a block as they bear on an element with these computed styles, with shorthands kept whole. Without those, var() stays. */
export function declarationsOf(block: CSSStyleDeclaration, computed?: CSSStyleDeclaration): Declaration[] {
  const left = new Set(block);
  const written = [...block.cssText.matchAll(/(?:^|; )([\w-]+):/g)].map(([, name = ""]) => name);
  const setBy = (property: string, value: string) => {
    if (left.has(property)) return [property];
    if (!value) return [];
    return property === "all" ? [...left] : longhandsOf(property);
  };
  const declarations: Declaration[] = [];
  for (const property of new Set([...written, ...left])) {
    const value = block.getPropertyValue(property);
    const longhands = setBy(property, value).filter((longhand) => left.delete(longhand));
    if (!longhands[0]) continue;
    const declaration: Declaration = { property, value: reportedValue(value), sets: {} };
    if (block.getPropertyPriority(longhands[0])) declaration.important = true;
    const values = /\bvar\(/i.test(value) ? computed && resolve(declaration, value, computed) : block;
    for (const longhand of property === "all" ? [property] : longhands) {
      declaration.sets[longhand] = reportedValue(values?.getPropertyValue(longhand) ?? "");
    }
    declarations.push(declaration);
  }
  return declarations;
}

function resolve(
  declaration: Declaration,
  value: string,
  computed: CSSStyleDeclaration,
): CSSStyleDeclaration | undefined {
  // An empty variable reads like a missing one, and custom properties are where empty ones are used as switches.
  if (declaration.property.startsWith("--")) return;
  try {
    const values = parsed(declaration.property, substitute(value, computed));
    if (values.length) return values;
  } catch (name) {
    declaration.undefined = `${name}`;
  }
  declaration.invalid = true;
}

/** The longhands that an animation or a transition sets. */
export function animatedBy(animation: Animation): string[] {
  return (animation.effect as KeyframeEffect)
    .getKeyframes()
    .flatMap((keyframe) => Object.keys(keyframe))
    .filter((name) => !/^(offset|computedOffset|easing|composite)$/.test(name))
    .flatMap((name) => longhandsOf(name.startsWith("--") ? name : name.replace(/[A-Z]/g, "-$&").toLowerCase()));
}

/** FNV-1a, which can go on from an earlier hash. */
export function hashOf(text: string, from = 0x811c9dc5): number {
  let hash = from;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

export const combine = (hash: number, next: number): number => Math.imul(hash * 31 + next, 0x9e3779b1) ^ (hash >>> 15);

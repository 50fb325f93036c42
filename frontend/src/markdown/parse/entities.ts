const decoded = new Map<string, string>();
let decoder: HTMLTextAreaElement | undefined;

/** Decodes character references with the browser's own table, which saves shipping one. */
export function decodeEntities(text: string): string {
  return text.includes("&") ? text.replace(/&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});/gi, decodeEntity) : text;
}

function decodeEntity(entity: string): string {
  const known = decoded.get(entity);
  if (known) return known;
  decoder ??= document.createElement("textarea");
  decoder.innerHTML = entity;
  const { value } = decoder;
  // HTML also decodes a known prefix, reading "&notes;" as "¬es;". Markdown does not.
  if (value.length > 1 && value.endsWith(";")) return entity;
  if (entity[1] !== "#") decoded.set(entity, value);
  return value;
}

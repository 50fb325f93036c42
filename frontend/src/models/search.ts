import type { Model } from "../api/api.gen";

export function matches({ name, ref }: Model, search: string): boolean {
  const text = `${name} ${ref}`.toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

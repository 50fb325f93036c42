/**
 * An immutable list, held in groups. Appending leaves every full group the same
 * object, which is how the view skips all but the end of a long list.
 */
export type Sequence<T> = readonly (readonly T[])[];

const GROUP_SIZE = 32;

export function append<T>(sequence: Sequence<T>, item: T): Sequence<T> {
  const last = sequence.at(-1);
  if (!last || last.length === GROUP_SIZE) return [...sequence, [item]];
  return [...sequence.slice(0, -1), [...last, item]];
}

export function sizeOf(sequence: Sequence<unknown>): number {
  const last = sequence.at(-1);
  return last ? (sequence.length - 1) * GROUP_SIZE + last.length : 0;
}

export function itemAt<T>(sequence: Sequence<T>, index: number): T | undefined {
  return sequence[Math.floor(index / GROUP_SIZE)]?.[index % GROUP_SIZE];
}

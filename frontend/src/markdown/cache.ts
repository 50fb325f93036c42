/** Keeps recent results, so that a message scrolled back into view is drawn finished and wakes no worker. */
export class Cache<Value> {
  private entries = new Map<string, { value: Value; size: number }>();
  private size = 0;

  /** `capacity` is in characters, of keys and of whatever `set` is told a value weighs. */
  constructor(private readonly capacity: number) {}

  get(key: string): Value | undefined {
    return this.entries.get(key)?.value;
  }

  set(key: string, value: Value, weight: number): void {
    this.delete(key);
    const size = key.length + weight;
    this.entries.set(key, { value, size });
    this.size += size;
    for (const oldest of this.entries.keys()) {
      if (this.size <= this.capacity) break;
      this.delete(oldest);
    }
  }

  private delete(key: string): void {
    this.size -= this.entries.get(key)?.size ?? 0;
    this.entries.delete(key);
  }
}

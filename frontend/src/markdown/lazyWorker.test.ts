import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { LazyWorker } from "./lazyWorker";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function echo() {
  const count = { started: 0, ended: 0 };
  const worker = new LazyWorker<string, string>(() => {
    count.started++;
    const fake = {
      onmessage: (_: { data: unknown }) => {},
      postMessage: (reply: string) => reply === "hang" || queueMicrotask(() => fake.onmessage({ data: { reply } })),
      terminate: () => count.ended++,
    };
    return fake as unknown as Worker;
  });
  return { worker, count };
}

test("starts on the first call, ends when idle and starts again", async () => {
  const { worker, count } = echo();
  expect(count.started).toBe(0);
  expect(await Promise.all([worker.call("a"), worker.call("b")])).toEqual(["a", "b"]);
  vi.runAllTimers();
  expect(count).toEqual({ started: 1, ended: 1 });
  expect(await worker.call("c")).toBe("c");
});

test("stays while it is held", async () => {
  const { worker, count } = echo();
  const release = worker.hold();
  await worker.call("a");
  vi.runAllTimers();
  expect(count.ended).toBe(0);
  release();
  vi.runAllTimers();
  expect(count.ended).toBe(1);
});

test("a call that hangs fails alone", async () => {
  const { worker } = echo();
  const calls = Promise.allSettled([worker.call("hang"), worker.call("a")]);
  await vi.runAllTimersAsync();
  expect((await calls).map(({ status }) => status)).toEqual(["rejected", "fulfilled"]);
});

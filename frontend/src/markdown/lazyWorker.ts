type Call<Request, Reply> = { request: Request; resolve(reply: Reply): void; reject(cause: Error): void };

export type Answer<Reply> = { reply: Reply } | { error: string };

const IDLE_MS = 15_000;
const STUCK_MS = 10_000;

/**
 * A worker that starts on the first call and ends when idle, giving its memory back.
 * Calls run one at a time, so one that hangs is ended without failing the others.
 */
export class LazyWorker<Request, Reply> {
  private worker: Worker | undefined;
  private queue: Call<Request, Reply>[] = [];
  private holds = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly start: () => Worker) {}

  call(request: Request): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (this.queue.push({ request, resolve, reject }) === 1) this.advance();
    });
  }

  /** Keeps the worker, and the state in it, until the returned function is called. */
  hold(): () => void {
    this.holds++;
    return () => {
      this.holds--;
      if (this.queue.length === 0) this.advance();
    };
  }

  private advance(): void {
    clearTimeout(this.timer);
    const call = this.queue[0];
    if (!call) {
      if (this.worker) this.timer = setTimeout(() => this.holds === 0 && this.end(), IDLE_MS);
      return;
    }
    this.timer = setTimeout(() => this.abandon("the worker did not answer"), STUCK_MS);
    try {
      this.worker ??= this.listen(this.start());
      this.worker.postMessage(call.request);
    } catch (cause) {
      this.abandon(String(cause));
    }
  }

  private listen(worker: Worker): Worker {
    worker.onmessage = ({ data }: MessageEvent<Answer<Reply>>) => this.settle(data);
    worker.onerror = () => this.abandon("the worker failed");
    return worker;
  }

  private settle(answer: Answer<Reply>): void {
    const call = this.queue.shift();
    if ("reply" in answer) call?.resolve(answer.reply);
    else call?.reject(new Error(answer.error));
    this.advance();
  }

  private abandon(error: string): void {
    this.end();
    this.settle({ error });
  }

  private end(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }
}

/** The worker's side: answers each call with `handle`. */
export function serve<Request, Reply>(handle: (request: Request) => Reply | Promise<Reply>): void {
  const answer = (message: Answer<Reply>) => self.postMessage(message);
  self.onmessage = async ({ data }: MessageEvent<Request>) => {
    try {
      answer({ reply: await handle(data) });
    } catch (cause) {
      answer({ error: String(cause) });
    }
  };
}

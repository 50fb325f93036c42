/**
 * The WebSocket to the runtime. Where that will not open over HTTPS, as on an iPhone under a self-signed
 * certificate or behind some proxies, answers come as an event stream and each call is a request.
 */
export class BrowserSocket {
  onopen: (() => void) | null = null;
  onmessage: ((message: MessageEvent<string>) => void) | null = null;
  onclose: (() => void) | null = null;

  private readonly socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/rpc`);
  private readonly closing = new AbortController();
  private stream?: EventSource;
  /** Where calls go, once the stream has said. */
  private path?: string;

  constructor() {
    this.socket.onopen = () => {
      this.socket.onclose = () => this.lose();
      this.onopen?.();
    };
    this.socket.onmessage = (message) => this.onmessage?.(message);
    this.socket.onclose = () => (location.protocol === "https:" ? this.openStream() : this.lose());
  }

  get bufferedAmount(): number {
    return this.socket.bufferedAmount;
  }

  send(body: string): void {
    if (!this.path) {
      this.socket.send(body);
      return;
    }
    fetch(this.path, { method: "PUT", body, signal: this.closing.signal }).then(
      (response) => response.ok || this.lose(),
      () => this.lose(),
    );
  }

  close(): void {
    this.closing.abort();
    this.socket.onclose = null;
    this.socket.close();
    this.stream?.close();
  }

  private openStream(): void {
    this.stream = new EventSource("/rpc/stream");
    this.stream.addEventListener("ready", ({ data }: MessageEvent<string>) => {
      this.path = data;
      this.onopen?.();
    });
    this.stream.addEventListener("ping", () => this.send(""));
    this.stream.onmessage = (message) => this.onmessage?.(message);
    // It would connect again by itself, and hide that answers were lost.
    this.stream.onerror = () => this.lose();
  }

  private lose(): void {
    if (this.closing.signal.aborted) return;
    this.close();
    this.onclose?.();
  }
}

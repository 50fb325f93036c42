import type { Backup, Destination, Services } from "./api.gen";
import { faultOf } from "./fault";
import { callOverSocket } from "./socket";

/** What only the desktop window can do. */
export interface NativeWindow {
  OpenLink(url: string): Promise<void>;
  Copy(text: string): Promise<void>;
  SavePreferences(json: string): Promise<void>;
  Moved(): Promise<void>;
  Destination(): Promise<Destination>;
  ChooseFolder(): Promise<string>;
  AttachChosen(conversation: string): Promise<void>;
  AttachDropped(conversation: string): Promise<void>;
  AttachPasted(conversation: string): Promise<boolean>;
  SaveFile(address: string, name: string): Promise<boolean>;
  KeptBackups(): Promise<Backup[]>;
  RestoreBackup(name: string): Promise<boolean>;
  SaveText(name: string, text: string): Promise<void>;
  ChooseExport(): Promise<{ upload: string; name: string } | null>;
  OpenText(): Promise<string>;
}

type Method = (...params: unknown[]) => Promise<unknown>;

declare global {
  interface Window {
    /** The window awaits this before it closes. */
    parleyFlush?(): Promise<unknown>;
    go?: { client: Record<string, Record<string, Method>>; main: { Window: NativeWindow } };
  }
}

/** Undefined in a browser. */
export const nativeWindow = globalThis.window?.go?.main.Window;

export const isWebKitGtk = nativeWindow !== undefined && navigator.userAgent.includes("Linux");

async function call(service: string, method: string, params: unknown[]): Promise<unknown> {
  const bound = window.go?.client[service]?.[method];
  try {
    return await (bound ? bound(...params) : callOverSocket(`${service}.${method}`, params[0]));
  } catch (thrown) {
    throw faultOf(thrown);
  }
}

function byName<T>(make: (name: string) => T): object {
  return new Proxy({}, { get: (_, name: string) => make(name) });
}

/** The runtime's services. A call rejects with a Fault. Calls that are not awaited may run out of order. */
export const api = byName((service) =>
  byName(
    (method): Method =>
      (...params) =>
        call(service, method, params),
  ),
) as Services;

/** Returns a function that runs its tasks one after another. */
export function inOrder(): <T>(task: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => {
    const result = last.then(task);
    last = result.catch(() => {});
    return result;
  };
}

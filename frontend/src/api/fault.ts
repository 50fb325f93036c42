import type { Fault } from "./api.gen";

export const disconnected: Fault = { code: "disconnected", message: "" };
export const signedOut: Fault = { code: "signed_out", message: "" };

/** Reads whatever was thrown as a Fault. The window delivers one as JSON in an Error's message. */
export function faultOf(thrown: unknown): Fault {
  if (isFault(thrown)) return thrown;
  const message = thrown instanceof Error ? thrown.message : String(thrown);
  try {
    const parsed: unknown = JSON.parse(message);
    if (isFault(parsed)) return parsed;
  } catch {
    // Not one of the runtime's.
  }
  return { code: "internal", message, values: { detail: message } };
}

function isFault(value: unknown): value is Fault {
  return typeof value === "object" && value !== null && "code" in value && typeof value.code === "string";
}

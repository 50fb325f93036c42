import type { Call } from "../api/api.gen";
import { Arguments } from "../approvals/Arguments";

export function ControlEffect({ call }: { call: Call; conversation?: string }) {
  return <Arguments call={call} />;
}

import type { Call } from "../api/api.gen";
import { Arguments } from "../approvals/Arguments";

export function PageEffect({ call }: { call: Call }) {
  return <Arguments call={call} />;
}

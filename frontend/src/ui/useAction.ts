import { useState } from "react";
import type { Fault } from "../api/api.gen";
import { faultOf } from "../api/fault";

/** Runs a form's request, and holds whether it is under way and how it failed. */
export function useAction() {
  const [state, setState] = useState<{ busy?: boolean; fault?: Fault }>({});

  async function run(action: () => Promise<unknown>): Promise<void> {
    if (state.busy) return;
    setState({ busy: true });
    try {
      await action();
      setState({});
    } catch (thrown) {
      setState({ fault: faultOf(thrown) });
    }
  }
  return { ...state, run };
}

import type { Call } from "../api/api.gen";

/** Whether a conversation's agent is no agent, but a workflow with a conversation of its own. */
export const isWorkflow = (agent: string | undefined) => Boolean(agent?.startsWith("workflow:"));

/** A workflow's tool is named by two codes with a dash between them. */
export const callsWorkflow = ({ tool, server, title }: Pick<Call, "tool" | "server" | "title">) =>
  Boolean(title) && !server && /^[a-z]\w*-[a-z]\w*$/.test(tool) && !tool.includes("__");

export const isApproveStep = ({ tool, server }: Call) => !server && tool === "workflow_approve";

import type * as english from "../en/workflows";

export const workflowsFaults: typeof english.workflowsFaults = {};

export const workflowsTools: typeof english.workflowsTools = {};

export const workflows: typeof english.workflows = { workflows: { title: "工作流" } };

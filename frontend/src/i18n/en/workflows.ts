export const workflowsFaults = {};

export const workflowsTools = {};

export const workflows = { workflows: { title: "Workflows" } };

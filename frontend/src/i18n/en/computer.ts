export const computerFaults = {};

export const computerTools = {};

export const computer = {};

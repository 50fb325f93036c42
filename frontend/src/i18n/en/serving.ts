export const servingFaults = {};

export const serving = {};

export const browsingFaults = {};

export const browsingTools = {};

export const browsing = {};

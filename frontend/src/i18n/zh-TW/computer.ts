import type * as english from "../en/computer";

export const computerFaults: typeof english.computerFaults = {};

export const computerTools: typeof english.computerTools = {};

export const computer: typeof english.computer = {};

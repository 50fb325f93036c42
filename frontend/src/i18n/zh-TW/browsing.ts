import type * as english from "../en/browsing";

export const browsingFaults: typeof english.browsingFaults = {};

export const browsingTools: typeof english.browsingTools = {};

export const browsing: typeof english.browsing = {};

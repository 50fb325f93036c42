// What internal/tool/browser/page.go asks, and is told.

export type Verb = "where" | "read" | "scroll" | "describe" | "focused" | "aim" | "type";

/** What a card is about. Document tells one load of a page from the next. */
export interface Description {
  document: string;
  address: string;
  kind: string;
  name: string;
  leadsTo: string;
}

export interface Question {
  element: number;
  text: string;
  screens: number;
  approved: Description;
  token: string;
  /** The highest number that an element of the tab has had. */
  numbered: number;
  limit: number;
}

export interface Answer {
  problem?: string;
  address?: string;
  title?: string;
  text?: string;
  more?: boolean;
  numbered?: number;
  element?: Description;
  x?: number;
  y?: number;
}

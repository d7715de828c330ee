/** What one tag does to one copy of a model. */
export interface PartEdit {
  /** One of the tag's properties, or `hidden`, has changed. */
  update(property: string): void;
  /** Restores what it changed. */
  dispose(): void;
}

export const inPageOrder = (a: Node, b: Node): number =>
  a === b ? 0 : a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;

/** One box of the inspector's interface. */
export interface Panel {
  readonly element: HTMLElement;
  /** Brings it up to date. It is called several times a second, but never while the panel is folded. */
  refresh(): void;
}

/** Whether an element has the focus, and with it the touches that would otherwise scroll the page. */
export class TouchFocus {
  /** Whether the page has lost the present touch. */
  taken = false;

  constructor(private readonly element: HTMLElement) {}

  /** Whether the element has focus. */
  get held(): boolean {
    return (this.element.getRootNode() as Document | ShadowRoot).activeElement === this.element;
  }

  /** Whether a vertical swipe is the page's. */
  get yieldsToPage(): boolean {
    return !this.taken && !this.held;
  }

  /** Takes the present touch, and the focus. */
  take(): void {
    this.taken = true;
    if (!this.held) this.element.focus({ preventScroll: true, focusVisible: false });
  }
}

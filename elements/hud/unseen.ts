/** Hides an occluded label that the page has faded right out, which could still be clicked, focused and read aloud. */
export class Unseen {
  #occluded = false;

  constructor(
    private readonly host: HTMLElement,
    private readonly states: CustomStateSet,
  ) {
    for (const type of ['transitionend', 'animationend']) host.addEventListener(type, () => this.#check());
  }

  follow(occluded: boolean): void {
    this.#occluded = occluded;
    if (!occluded) this.states.delete('unseen');
    // The check waits until all labels have moved, so that the browser works out their styles only once.
    else queueMicrotask(() => this.#check());
  }

  #check(): void {
    const unseen = this.#occluded && getComputedStyle(this.host).opacity === '0';
    this.states[unseen ? 'add' : 'delete']('unseen');
  }
}

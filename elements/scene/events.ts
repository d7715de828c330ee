/** `meep-frame`: a frame is about to be drawn. What a listener moves is seen and heard in this same frame. */
export class FrameEvent extends Event {
  constructor(
    /** Seconds that the scene has run. */
    readonly time: number,
    /** Seconds since the last frame. */
    readonly dt: number,
  ) {
    super('meep-frame');
  }
}

/** `meep-progress`: how far all the work of one phase has got. */
export class SceneProgressEvent extends Event {
  constructor(
    readonly phase: string,
    readonly loaded: number,
    readonly total: number,
  ) {
    super('meep-progress');
  }
}

/** `meep-device-lost`: the GPU was reset. The picture comes back by itself. */
export class DeviceLostEvent extends Event {
  constructor(readonly message: string) {
    super('meep-device-lost');
  }
}

declare global {
  interface HTMLElementEventMap {
    'meep-frame': FrameEvent;
    'meep-progress': SceneProgressEvent;
    'meep-ready': Event;
    'meep-device-lost': DeviceLostEvent;
  }
}

import { MAX_TEXTURE_SIZE } from '../../materials/texture.ts';

/** These features only make things faster or smaller, so a device may lack them. */
const OPTIONAL_FEATURES: GPUFeatureName[] = [
  'timestamp-query',
  'texture-compression-bc',
  'texture-compression-etc2',
  'texture-compression-astc',
];

/** After a reset, a browser may have no adapter to give for a while, so it is asked again after these milliseconds. */
const RETRY_DELAYS = [100, 400, 1500, 4000];

/** A device that is lost this often, this quickly, is being lost by what is drawn on it. */
const MOST_LOSSES = 8;
const LOSS_MEMORY_MS = 30_000;

/** Scenes that replace one another, as on a change of route, keep the device and its compiled shaders. */
const IDLE_MS = 1000;

export interface GpuLease {
  /** The page's one device. It rejects with a reason that a visitor can read. */
  readonly device: () => Promise<GPUDevice>;
  release(): void;
}

type LossListener = (message: string, lease: GpuLease) => void;

const leases = new Map<GpuLease, LossListener>();
let current: Promise<GPUDevice> | null = null;
let losses: number[] = [];
let idleTimer: ReturnType<typeof setTimeout> | undefined;

/** After `onLost`, the lease's `device()` is a new one. */
export function acquireGpu(onLost: LossListener): GpuLease {
  clearTimeout(idleTimer);
  const lease: GpuLease = {
    device: () => current ?? replaceDevice(),
    release() {
      if (leases.delete(lease) && !leases.size) idleTimer = setTimeout(destroyDevice, IDLE_MS);
    },
  };
  leases.set(lease, onLost);
  return lease;
}

function destroyDevice(): void {
  current?.then(
    (device) => device.destroy(),
    () => undefined,
  );
  current = null;
  losses = [];
}

function replaceDevice(): Promise<GPUDevice> {
  const request = (current = requestDevice());
  request
    .then((device) => device.lost)
    .then(
      ({ message }) => {
        if (request !== current) return;
        current = null;
        losses.push(performance.now());
        for (const [lease, onLost] of [...leases]) onLost(message || 'The GPU device was lost.', lease);
      },
      // The next scene asks afresh.
      () => request === current && (current = null),
    );
  return request;
}

async function requestDevice(): Promise<GPUDevice> {
  if (!navigator.gpu) {
    throw new Error(isSecureContext ? 'this browser has no WebGPU' : 'WebGPU needs a page served over HTTPS');
  }
  losses = losses.filter((time) => performance.now() - time < LOSS_MEMORY_MS);
  if (losses.length > MOST_LOSSES) throw new Error('the graphics device keeps being reset');
  const delays = losses.length ? [...RETRY_DELAYS] : [];
  for (;;) {
    const adapter = await navigator.gpu.requestAdapter();
    const requiredFeatures = OPTIONAL_FEATURES.filter((feature) => adapter?.features.has(feature));
    const device = await adapter?.requestDevice({ requiredFeatures }).catch(() => null);
    // In compatibility mode it has smaller limits, and cannot multisample half floats.
    if (device && device.limits.maxTextureDimension2D >= MAX_TEXTURE_SIZE) return device;
    device?.destroy();
    if (!delays.length) throw new Error('WebGPU is turned off, or has no graphics device that it can use');
    await new Promise((resolve) => setTimeout(resolve, delays.shift()));
  }
}

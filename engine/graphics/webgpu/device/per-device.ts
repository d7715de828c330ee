/** Makes a value once for each device, for all scenes to share. It goes when the device does. */
export function perDevice<T>(create: (device: GPUDevice) => T): (device: GPUDevice) => T {
  const values = new WeakMap<GPUDevice, T>();
  return (device) => {
    if (!values.has(device)) values.set(device, create(device));
    return values.get(device) as T;
  };
}

/** As `perDevice`, and once for each key. */
export function perDeviceAndKey<Key, T>(
  create: (device: GPUDevice, key: Key) => T,
): (device: GPUDevice, key: Key) => T {
  const valuesOf = perDevice(() => new Map<Key, T>());
  return (device, key) => {
    const values = valuesOf(device);
    if (!values.has(key)) values.set(key, create(device, key));
    return values.get(key) as T;
  };
}

export const shaderModule = perDeviceAndKey((device, code: string) => device.createShaderModule({ code }));
